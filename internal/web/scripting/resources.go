package scripting

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/integrity"
)

// watchResources runs the steps of the elements that fetch for a document or describe it, other than scripts.
func (l *Loader) watchResources(c *dom.Change) {
	switch n := c.Target; c.Kind {
	case dom.Inserted:
		if n.IsConnected() {
			for e := range n.ShadowIncluding() {
				l.connected(e)
			}
		}
	case dom.Created:
		// The document's parser inserts an image next, perhaps into a picture element.
		if !l.byParser() && n.Is("img") {
			l.reselectImage(n)
		}
	case dom.Removed:
		if len(l.renderBlockers) > 0 {
			l.updateRenderBlocking()
		}
		if l.images.hasLazy {
			for e := range n.ShadowIncluding() {
				l.watchLazyImage(e)
			}
		}
	case dom.Adopted:
		l.adoptImages(n)
	case dom.Attributes:
		l.attributeChanged(c)
	case dom.ChildList:
		l.updateStyleBlock(n)
		l.updatePicture(n)
	case dom.CharacterData:
		l.updateStyleBlock(n.Parent())
	}
}

func (l *Loader) connected(e *dom.Node) {
	if !e.IsElement() {
		return
	}
	if l.byParser() && e.Attr("style") != "" {
		csp.Check(l.window.Global, csp.Use{Kind: csp.StyleAttribute, Text: e.Attr("style")})
	}
	switch e.Name().Local {
	case "img", "input", "video", "image", "body":
		l.reselectImage(e)
		l.watchLazyImage(e)
	case "link":
		l.restartLink(e)
	case "style":
		l.updateStyleBlock(e)
	case "base":
		history.BaseChanged(e)
	case "meta":
		l.processPragma(e)
	}
}

func (l *Loader) attributeChanged(c *dom.Change) {
	switch e := c.Target; e.Name().Local {
	case "img", "source", "input", "video", "image", "body":
		l.imageAttributeChanged(e, c.Attribute.Local)
	case "link":
		l.linkAttributeChanged(c)
	case "style":
		if c.Attribute.Local == "type" {
			l.updateStyleBlock(e)
		}
	case "base":
		history.BaseChanged(e)
	case "meta":
		l.processPragma(e)
	}
}

// shows reports whether an element is in the window's own document. Other documents fetch nothing.
func (l *Loader) shows(e *dom.Node) bool { return e.IsConnected() && e.Document() == l.window.Document }

// resolve returns the URL in an attribute's value, or "" if that is blank or not valid.
func (l *Loader) resolve(ref string) string {
	if strings.TrimSpace(ref) == "" {
		return ""
	}
	url, _ := fetch.Resolve(history.BaseURL(l.window.Document), ref)
	return url
}

// initiator describes an element's request. implicit says whether it would block rendering without being asked to.
func (l *Loader) initiator(kind string, e *dom.Node, implicit bool) fetch.Initiator {
	return fetch.Initiator{Type: kind, RenderBlocking: l.isRenderBlocking(e, implicit)}
}

// sharedWith returns a response, or a network error if an element asks for CORS and that refuses it.
//
// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#create-a-potential-cors-request
func (l *Loader) sharedWith(e *dom.Node, response *network.Response) *network.Response {
	if !e.HasAttr("crossorigin") {
		return response
	}
	credentials := strings.EqualFold(e.Attr("crossorigin"), "use-credentials")
	return fetch.Shared(l.window.Global, response, l.Modules.origin, credentials)
}

// hold keeps an element alive, and delays the load event for it.
func (l *Loader) hold(e *dom.Node) (release func()) {
	loaded := l.DelayLoad()
	unretain := activity.Retain(e)
	return func() {
		unretain()
		loaded()
	}
}

// announce fires load or error at an element.
func (l *Loader) announce(e *dom.Node, ok bool) {
	event := &dom.Event{Type: "error"}
	if ok {
		event.Type = "load"
	}
	l.window.Fire(e, event)
}

var errIntegrity = errors.New("it does not have the digest that its integrity metadata gives")

// checked returns a response, or a network error if its body does not match the integrity metadata.
func checked(response *network.Response, metadata string) *network.Response {
	// What answers for another origin is a stand-in, which need not be the same file.
	isStandIn := strings.HasPrefix(response.URL, "http") && !strings.HasPrefix(response.URL, fetch.Origin+"/")
	if response.Failure() == nil && !isStandIn && !integrity.Matches(response.Body, metadata) {
		return &network.Response{URL: response.URL, Err: errIntegrity}
	}
	return response
}

type loadError struct{ url, reason string }

func (e *loadError) Error() string {
	return "Failed to load the script " + fetch.Short(e.url) + ": " + e.reason
}

// SourceOf returns the script or style sheet in a response, or why there is none.
func SourceOf(g *agent.Global, response *network.Response, fallback encoding.Encoding) (Source, error) {
	if err := response.Failure(); err != nil {
		return Source{}, &loadError{response.URL, err.Error()}
	}
	if isBlocked(response) {
		return Source{}, &loadError{response.URL, "its MIME type is " + response.Essence()}
	}
	text, err := fetch.Text(response, fallback)
	if err != nil {
		// A browser runs it all the same, and the damage is often in a comment.
		g.Loop.Gap("encoding", fetch.Short(response.URL)+": "+err.Error())
	}
	return Source{URL: response.URL, Text: text, Fetched: true}, nil
}

// BROWSERS: the types of data: and blob: URLs are not checked.
//
// https://fetch.spec.whatwg.org/#should-response-to-request-be-blocked-due-to-mime-type?
func isBlocked(response *network.Response) bool {
	essence := response.Essence()
	kind, _, _ := strings.Cut(essence, "/")
	isData := kind == "audio" || kind == "image" || kind == "video" || essence == "text/csv"
	return isData && strings.HasPrefix(response.URL, "http")
}
