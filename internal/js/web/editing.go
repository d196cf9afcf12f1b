package web

import (
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/editing"
	"github.com/loopsim/loopsim/tasksources"
)

func declareEditing(s *webidl.Set) {
	// https://w3c.github.io/input-events/#dom-inputevent-gettargetranges
	extend(s, "InputEvent", func(c class[*event]) {
		c.Method("getTargetRanges", func(e *event, _ call) any {
			if given, found := e.object.Slot("targetRanges"); found {
				return c.r.rt.Array(webidl.Items(given)...)
			}
			list := []any{}
			if e.Dispatching() {
				for _, r := range editing.TargetRanges(e.Event) {
					list = append(list, newStaticRange(r.Start, r.End))
				}
			}
			return list
		})
	})
	extend(s, "Document", func(c class[node]) {
		c.Method("execCommand", func(d node, a call) any {
			w := c.r.window
			command := a.Arg(0).String()
			text := a.Arg(2).String()
			c.r.rt.Reserve(len(text)) // for the undo history
			return d == w.Document.Node && w.Editor().Execute(command, text, w.User.IsActive())
		})
	})
	extend(s, "Selection", func(c class[selected]) {
		c.Action("modify", func(_ selected, a call) {
			word := func(i int) string { return infra.Lower(a.Arg(i).String()) }
			if m, valid := editing.ParseMotion(word(0), word(1), word(2)); valid {
				c.r.window.Editor().Modify(m)
			}
		})
	})
	extend(s, "Navigator", func(c class[navigator]) {
		c.Same("clipboard", func(navigator) any { return &quietTarget{name: "Clipboard"} }, nil)
	})
	declare(s, "Clipboard", defineClipboard)
}

// The user has allowed the page to read and write.
//
// https://w3c.github.io/clipboard-apis/#clipboard-interface
func defineClipboard(c class[*quietTarget]) {
	later := func(name string, run func(*editing.Clipboard) any) any {
		return c.r.Promising(func(p *webidl.Promise) {
			settle := func() { p.Resolve(run(&c.r.window.User.Clipboard)) }
			c.r.global.Queue(tasksources.DOMManipulation, tasksources.Task{Name: name, Run: settle, Hop: true})
		})
	}
	c.Method("readText", func(*quietTarget, call) any {
		return later("readText", func(system *editing.Clipboard) any { return system.Text() })
	})
	c.Method("writeText", func(_ *quietTarget, a call) any {
		text := a.Arg(0).String()
		return later("writeText", func(system *editing.Clipboard) any {
			system.WriteText(text)
			return webidl.Undefined
		})
	})
}
