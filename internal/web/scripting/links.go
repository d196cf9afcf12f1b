package scripting

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/infra"
)

// A link is what a link element asks for. The zero value is nothing.
type link struct{ rel, url, as string }

type linkState struct {
	link

	fetches int  // how many have begun: only the latest counts
	enabled bool // "explicitly enabled"
}

var links dom.Key[linkState]

func hasRel(e *dom.Node, keyword string) bool {
	return slices.Contains(infra.Fields(infra.Lower(e.Attr("rel"))), keyword)
}

func (l *Loader) mediaMatches(e *dom.Node) bool { return l.Viewport().Matches(e.Attr("media")) }

// https://html.spec.whatwg.org/multipage/links.html#preload-destination
var preloadDestinations = []string{"fetch", "font", "image", "script", "style", "track"}

// linkOf returns what an element's attributes ask for now.
//
// https://html.spec.whatwg.org/multipage/links.html#linkTypes
func (l *Loader) linkOf(e *dom.Node) link {
	wanted := l.writtenLink(e)
	if wanted.url = l.resolve(wanted.url); wanted.url == "" {
		return link{}
	}
	return wanted
}

// writtenLink is [Loader.linkOf] with the URL as it is written.
func (l *Loader) writtenLink(e *dom.Node) link {
	url := e.Attr("href")
	as := infra.Lower(e.Attr("as"))
	if as == "image" {
		url = chooseImage(url, e.Attr("imagesrcset"), e.Attr("imagesizes"), l.Viewport()).ref
	}
	essence, _, _ := strings.Cut(infra.Lower(e.Attr("type")), ";")
	mayBeCSS := strings.TrimSpace(essence) == "text/css" || essence == ""
	switch {
	case hasRel(e, "stylesheet") && mayBeCSS && !e.HasAttr("disabled"):
		return link{"stylesheet", url, "style"}
	case hasRel(e, "modulepreload"):
		return link{"modulepreload", url, as}
	case hasRel(e, "preload"):
		if slices.Contains(preloadDestinations, as) && (as != "style" || mayBeCSS) && l.mediaMatches(e) {
			return link{"preload", url, as}
		}
	case hasRel(e, "prefetch"):
		return link{"prefetch", url, ""}
	}
	return link{}
}

// restartLink fetches again for a link that has come into the document.
func (l *Loader) restartLink(e *dom.Node) {
	links.Of(e).link = link{}
	style.DropSheet(e)
	l.updateLink(e)
}

func (l *Loader) linkAttributeChanged(c *dom.Change) {
	if c.Attribute.Local == "disabled" && !c.Target.HasAttr("disabled") {
		links.Of(c.Target).enabled = true
	}
	// Other attributes must not make it resolve its URL again, since the document's may have changed.
	if slices.Contains([]string{"href", "rel", "as", "type", "disabled"}, c.Attribute.Local) ||
		c.Attribute.Local == "media" && links.Of(c.Target).rel == "" {
		l.updateLink(c.Target)
	}
}

// https://html.spec.whatwg.org/multipage/semantics.html#fetch-and-process-the-linked-resource
func (l *Loader) updateLink(e *dom.Node) {
	if !e.Is("link") || !l.shows(e) {
		return
	}
	state := links.Of(e)
	wanted := l.linkOf(e)
	if wanted == state.link {
		return
	}
	state.link = wanted
	state.fetches++
	mine := state.fetches
	isCurrent := func() bool { return state.fetches == mine && l.shows(e) }
	// An old sheet stays until the next one has come.
	if wanted.rel != "stylesheet" && style.DropSheet(e) {
		l.SheetLoaded()
	}
	finish := func(release func()) func(ok bool) {
		return func(ok bool) {
			if isCurrent() {
				l.announce(e, ok)
			}
			release()
		}
	}
	switch wanted.rel {
	case "stylesheet":
		l.fetchSheet(e, isCurrent, finish(l.holdForSheet(e)))
	case "modulepreload":
		l.preloadModule(wanted, e.Attr("integrity"), finish(activity.Retain(e)))
	case "preload", "prefetch":
		// Only such a link asks in the way that a script does by default.
		if wanted.as == "fetch" && e.HasAttr("crossorigin") && e.Attr("crossorigin") != "use-credentials" {
			l.offerToScripts(wanted.url)
		}
		l.preload(wanted, e.Attr("integrity"), finish(activity.Retain(e)))
	}
}
