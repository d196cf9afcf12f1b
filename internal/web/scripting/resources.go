package scripting

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/activity"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/tasksources"
)

// A resource is the fetch of a link, style or img element.
type resource struct {
	url     string
	pending bool
	waiting []func()
}

var resources dom.Key[resource]

// Complete reports whether an element is not waiting for its resource.
func Complete(e *dom.Node) bool { return !resources.Of(e).pending }

// WhenComplete calls f once an img element is not waiting for its resource, which may be at once.
func WhenComplete(e *dom.Node, f func()) {
	if state := resources.Of(e); state.pending {
		state.waiting = append(state.waiting, f)
	} else {
		f()
	}
}

// watchResources fetches for the link and img elements that a change has given a URL.
//
// https://html.spec.whatwg.org/multipage/semantics.html#fetching-and-processing-a-resource-from-a-link-element
func (l *Loader) watchResources(c dom.Change) {
	switch n := c.Target; {
	case n.Document() != l.window.Document:
	case c.Kind == dom.Attributes || c.Kind == dom.Created:
		l.fetchResource(n)
	case c.Kind == dom.ChildList && n.Is("style") && n.IsConnected():
		l.updateStyleBlock(n)
	case c.Kind == dom.Inserted && n.IsConnected():
		for e := range n.ShadowIncluding() {
			l.fetchResource(e)
			if e.Is("style") {
				l.updateStyleBlock(e)
			}
		}
	}
}

// hold delays the load event for an element, and scripts too if it is a style sheet that the parser found.
func (l *Loader) hold(e *dom.Node, isSheet bool) (release func()) {
	blocks := isSheet && l.readyState == "loading" && !l.window.Loop.InCallback()
	if blocks {
		l.blockingSheets++
	}
	loaded := l.DelayLoad()
	unretain := activity.Retain(e)
	return func() {
		if blocks {
			l.blockingSheets--
		}
		unretain()
		loaded()
	}
}

func (l *Loader) fetchResource(e *dom.Node) {
	var ref string
	var isSheet bool
	if e.Is("img") {
		ref = e.Attr("src")
	} else if e.Is("link") && e.IsConnected() {
		rel := infra.Fields(infra.Lower(e.Attr("rel")))
		isSheet = slices.Contains(rel, "stylesheet")
		if isSheet || slices.Contains(rel, "preload") || slices.Contains(rel, "modulepreload") {
			ref = e.Attr("href")
		}
	}
	if ref == "" {
		return
	}
	url, _ := fetch.Resolve(history.BaseURL(e.Document()), ref)
	state := resources.Of(e)
	if state.url == url {
		return
	}
	state.url = url
	state.pending = true
	release := l.hold(e, isSheet)
	l.network.Fetch(l.window.Global, network.Request{URL: url, Quiet: !isSheet}, func(response *network.Response) {
		if state.url != url {
			release()
			return
		}
		state.pending = false
		ok := response.Failure() == nil && (!e.Is("img") || !strings.HasPrefix(response.Essence(), "text/"))
		if e.Is("img") && ok {
			elements.SetImage(e, response.Body)
		} else if e.Is("img") {
			elements.SetImage(e, nil)
		}
		for ; len(state.waiting) > 0; state.waiting = state.waiting[1:] {
			state.waiting[0]()
		}
		if !ok || !isSheet {
			l.announce(e, release)(ok)
			return
		}
		source, _ := SourceOf(l.window.Global, response, l.Encoding)
		imports := style.Link(e, source.URL, source.Text).NewImports()
		l.SheetLoaded()
		l.fetchImports(imports, []string{source.URL}, l.announce(e, release))
	})
}

// announce returns what to call when an element's resources have come.
func (l *Loader) announce(e *dom.Node, release func()) func(ok bool) {
	return func(ok bool) {
		event := &dom.Event{Type: "error"}
		if ok {
			event.Type = "load"
		}
		l.window.Fire(e, event)
		release()
	}
}

// https://html.spec.whatwg.org/multipage/semantics.html#update-a-style-block
func (l *Loader) updateStyleBlock(e *dom.Node) {
	state := resources.Of(e)
	if imports := style.SheetOf(e).NewImports(); imports != nil {
		state.pending = false
		l.fetchImports(imports, []string{history.BaseURL(e.Document())}, l.announce(e, l.hold(e, true)))
	} else if !state.pending {
		// One event answers all the changes of a task, such as the parser's element and then its text.
		state.pending = true
		release := l.hold(e, false)
		l.window.QueueTask(tasksources.Networking, "style sheet loaded", func() {
			defer release()
			if state.pending {
				state.pending = false
				l.window.Fire(e, &dom.Event{Type: "load"})
			}
		})
	}
}

// fetchImports loads sheets and all that they import. chain has the URLs that led to them, with their base last.
func (l *Loader) fetchImports(imports []*style.Import, chain []string, done func(ok bool)) {
	waiting := 1
	allOK := true
	finish := func(ok bool) {
		waiting--
		allOK = allOK && ok
		if waiting == 0 {
			done(allOK)
		}
	}
	for _, rule := range imports {
		url, _ := fetch.Resolve(chain[len(chain)-1], rule.Ref)
		if slices.Contains(chain, url) {
			continue
		}
		waiting++
		l.network.Fetch(l.window.Global, network.Request{URL: url}, func(response *network.Response) {
			if response.Failure() != nil {
				finish(false)
				return
			}
			source, _ := SourceOf(l.window.Global, response, l.Encoding)
			next := rule.Loaded(source.URL, source.Text).NewImports()
			l.SheetLoaded()
			l.fetchImports(next, append(slices.Clip(chain), url), finish)
		})
	}
	finish(true)
}
