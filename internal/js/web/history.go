package web

import (
	"time"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/history"
)

type historyObject struct{}

func (historyObject) InterfaceName() string { return "History" }

// A historyState is serialized, since its entry may outlive its document. Each realm gets one copy.
type historyState struct {
	parcel *parcel
	realm  *Realm
	copied *engine.Ref
}

func (r *Realm) stateValue(s *historyState) value {
	if s.realm != r {
		copied, _ := r.unpack(s.parcel)
		s.realm = r
		s.copied = copied.Ref()
	}
	return s.copied.Value()
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-history-interface
func defineHistory(c class[historyObject]) {
	active := func() *history.History {
		if !c.r.window.Active() {
			c.r.throw("SecurityError", "the document is no longer shown")
		}
		return c.r.window.Frame.History
	}
	c.Attribute("scrollRestoration", func(historyObject) any {
		if active().RestoresScroll() {
			return "auto"
		}
		return "manual"
	}, func(_ historyObject, v value) { active().SetRestoresScroll(v.String() == "auto") })
	c.Get("length", func(historyObject) any { return active().Len() })
	c.Get("state", func(historyObject) any { return active().State() })
	c.Action("go", func(_ historyObject, a call) { active().Go(a.Arg(0).Int()) })
	c.Action("back", func(historyObject, call) { active().Go(-1) })
	c.Action("forward", func(historyObject, call) { active().Go(1) })
	c.Action("pushState", func(_ historyObject, a call) { c.r.updateHistory(active(), a, history.Push) })
	c.Action("replaceState", func(_ historyObject, a call) { c.r.updateHistory(active(), a, history.Replace) })
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#shared-history-push/replace-state-steps
func (r *Realm) updateHistory(h *history.History, a call, handling history.Handling) {
	const toil = 20 * time.Microsecond
	r.loop.Toil(toil)
	state := &historyState{parcel: r.pack(a.Arg(0), nil)}
	to := r.window.Document.URL
	if ref := webidl.OrEmpty(a.Arg(2)); ref != "" {
		to = r.parseURL(ref, r.baseURL(), "SecurityError").Href(false)
		if !history.CanRewrite(r.window.Document.URL, to) {
			r.throw("SecurityError", "a history entry of this document cannot have the URL "+to)
		}
	}
	if !h.Announce(history.Request{URL: to, Handling: handling, State: state}) {
		return
	}
	// An entry that is no longer current makes a new copy if it is come back to.
	if old, ok := h.State().(*historyState); ok {
		old.copied.Release()
		old.realm = nil
	}
	h.Update(to, state, handling)
}
