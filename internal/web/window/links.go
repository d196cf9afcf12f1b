package window

import (
	"cmp"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/weburl"
	"github.com/loopsim/loopsim/tasksources"
)

// targetOf returns the frame that a link or a form navigates, or nil if that would be a new window.
//
// https://html.spec.whatwg.org/multipage/semantics.html#get-an-element's-target
func (w *Window) targetOf(target string) *Frame {
	if base := history.BaseElement(w.Document, "target"); base != nil && target == "" {
		target = base.Attr("target")
	}
	return w.Named(target)
}

// https://html.spec.whatwg.org/multipage/links.html#following-hyperlinks-2
func (w *Window) follow(link *dom.Node) {
	url, err := fetch.Resolve(history.BaseURL(w.Document), link.Attr("href"))
	if err != nil || !w.Active() {
		return
	}
	request := history.Request{URL: url, Link: link, ByUser: w.Loop.Site() == nil}
	switch f := w.targetOf(link.Attr("target")); {
	case f == nil:
		w.Loop.Gap("navigation", "the page would open a window for "+fetch.Short(url)+"; it goes on instead")
	case w.Agent.Profile().Rules.LinksFollowedLater:
		w.QueueTask(tasksources.DOMManipulation, "follow the link", func() { f.navigate(w, request) })
	default:
		f.navigate(w, request)
	}
}

// submit sends a frame to a form's action, with the form's entries as its query.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#submit-mutate-action
func (w *Window) submit(form elements.Submission) {
	f := w.targetOf(form.Attr("target"))
	action, err := fetch.Resolve(history.BaseURL(w.Document), cmp.Or(form.Attr("action"), w.Document.URL))
	switch {
	case err != nil:
	case f == nil || f.Parent == nil:
		w.Loop.Gap("navigation", "a form was submitted, which would leave the page; the page goes on")
	case strings.EqualFold(form.Attr("method"), "post"):
		w.Loop.Gap("navigation", "a form was posted to a frame, which is not modelled")
	default:
		path := action[:strings.IndexAny(action+"?", "?#")]
		url := path + "?" + weburl.NewParams(form.Pairs()).String()
		w.QueueTask(tasksources.DOMManipulation, "submit the form", func() { f.Navigate(w, url, history.Push) })
	}
}

// Stop withdraws the navigation that the window's frame has under way.
//
// https://html.spec.whatwg.org/multipage/document-lifecycle.html#nav-stop
func (w *Window) Stop() {
	if f := w.Frame; w.Active() && f.Parent != nil {
		w.runIn(f.Parent, func() {
			f.abort()
			f.stopLoading()
		})
	}
}
