package scripting

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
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

// https://html.spec.whatwg.org/multipage/links.html#preload-destination
var preloadDestinations = []string{"fetch", "font", "image", "script", "style", "track"}

// linkOf returns what an element's attributes ask for now.
//
// https://html.spec.whatwg.org/multipage/links.html#linkTypes
func (l *Loader) linkOf(e *dom.Node) link {
	url := l.resolve(e.Attr("href"))
	as := infra.Lower(e.Attr("as"))
	essence, _, _ := strings.Cut(infra.Lower(e.Attr("type")), ";")
	mayBeCSS := strings.TrimSpace(essence) == "text/css" || essence == ""
	switch {
	case url == "":
	case hasRel(e, "stylesheet") && mayBeCSS && !e.HasAttr("disabled"):
		return link{"stylesheet", url, "style"}
	case hasRel(e, "modulepreload"):
		return link{"modulepreload", url, as}
	case hasRel(e, "preload"):
		if slices.Contains(preloadDestinations, as) && (as != "style" || mayBeCSS) && l.MediaMatches(e.Attr("media")) {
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

func (l *Loader) linkAttributeChanged(c dom.Change) {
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
		l.preloadModule(wanted, e.Attr("integrity"), finish(l.hold(e)))
	case "preload", "prefetch":
		l.preload(wanted, e.Attr("integrity"), finish(activity.Retain(e)))
	}
}

// https://html.spec.whatwg.org/multipage/links.html#link-type-modulepreload
func (l *Loader) preloadModule(wanted link, integrity string, done func(ok bool)) {
	moduleType, known := map[string]string{"": "", "script": "", "worker": "", "json": "json", "style": "css"}[wanted.as]
	if !known {
		l.window.QueueTask(tasksources.Networking, "modulepreload error", func() { done(false) })
		return
	}
	m := l.Modules.fetchSingle(moduleKey{wanted.url, moduleType}, integrity)
	l.Modules.afterFetching(m, func() { done(m.failure == nil) })
}

// A preload is a response that was asked for ahead of its use.
//
// https://html.spec.whatwg.org/multipage/links.html#preload-entry
type preload struct {
	response *network.Response // nil until it has come
	consumer func(*network.Response)
}

type preloadKey struct{ url, destination string }

// https://html.spec.whatwg.org/multipage/links.html#preload
func (l *Loader) preload(wanted link, integrity string, done func(ok bool)) {
	entry := &preload{}
	key := preloadKey{wanted.url, wanted.as}
	if slices.Contains([]string{"image", "script", "style"}, wanted.as) {
		l.preloads[key] = entry
	}
	l.network.Fetch(l.window.Global, network.Request{URL: wanted.url, Quiet: true}, func(response *network.Response) {
		entry.response = response
		if response.Failure() != nil && l.preloads[key] == entry {
			delete(l.preloads, key) // so that its use asks again, and the failure is reported
		}
		done(checked(response, integrity).Failure() == nil)
		if entry.consumer != nil {
			entry.consumer(response)
		}
	})
}

// request fetches a script, a style sheet or an image, unless a preload has already asked for it.
//
// https://html.spec.whatwg.org/multipage/links.html#consume-a-preloaded-resource
func (l *Loader) request(destination string, request network.Request, done func(*network.Response)) {
	key := preloadKey{request.URL, destination}
	entry := l.preloads[key]
	delete(l.preloads, key)
	switch {
	case entry == nil:
		l.network.Fetch(l.window.Global, request, done)
	case entry.response == nil:
		entry.consumer = done
	default:
		l.window.Queue(tasksources.Networking, tasksources.Task{
			Name:      "preloaded " + fetch.Short(request.URL),
			Unordered: true,
			Run:       func() { done(entry.response) },
		})
	}
}
