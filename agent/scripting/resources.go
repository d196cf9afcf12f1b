package scripting

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/history"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/dom/elements"
	"github.com/loopsim/loopsim/rendering/style"
)

// A resource is the fetch of a link or img element.
type resource struct {
	url     string
	pending bool
}

var resources dom.Key[resource]

// Complete reports whether an element is not waiting for its resource.
func Complete(e *dom.Node) bool { return !resources.Of(e).pending }

// watchResources fetches for the link and img elements that a change has given a URL.
//
// https://html.spec.whatwg.org/multipage/semantics.html#fetching-and-processing-a-resource-from-a-link-element
func (l *Loader) watchResources(c dom.Change) {
	if n := c.Target; n.Document() != l.agent.Document {
		return
	} else if c.Kind == dom.Attributes || c.Kind == dom.Created {
		l.fetchResource(n)
	} else if c.Kind == dom.Inserted && n.IsConnected() {
		for e := range n.ShadowIncluding() {
			l.fetchResource(e)
		}
	}
}

func (l *Loader) fetchResource(e *dom.Node) {
	var ref string
	var isSheet bool
	if e.Is("img") {
		ref = e.Attr("src")
	} else if e.Is("link") && e.IsConnected() {
		rel := dom.Fields(dom.Lower(e.Attr("rel")))
		if isSheet = slices.Contains(rel, "stylesheet"); isSheet || slices.Contains(rel, "preload") || slices.Contains(rel, "modulepreload") {
			ref = e.Attr("href")
		}
	}
	if ref == "" {
		return
	}
	url, _ := network.Resolve(history.BaseURL(e.Document()), ref)
	state, blocks := resources.Of(e), isSheet && l.readyState == "loading" && !l.agent.InCallback()
	if state.url == url {
		return
	} else if *state = (resource{url, true}); blocks {
		l.blockingSheets++
	}
	loaded, release := l.DelayLoad(), elements.Retain(e)
	l.network.Fetch(l.agent, network.Request{URL: url, Quiet: !isSheet}, func(response *network.Response) {
		if blocks {
			l.blockingSheets--
		}
		if state.url == url {
			state.pending = false
			l.useResource(e, response, isSheet)
		}
		release()
		loaded()
	})
}

func (l *Loader) useResource(e *dom.Node, response *network.Response, isSheet bool) {
	if response.Failure() != nil || e.Is("img") && strings.HasPrefix(response.Essence(), "text/") {
		l.agent.Fire(e, &dom.Event{Type: "error"})
		return
	}
	if isSheet {
		source, _ := SourceOf(l.agent, response, l.Encoding)
		if style.Link(e, source.URL, source.Text); l.SheetLoaded != nil {
			l.SheetLoaded(e)
		}
	}
	l.agent.Fire(e, &dom.Event{Type: "load"})
}
