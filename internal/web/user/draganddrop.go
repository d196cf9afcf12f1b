package user

import (
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/web/datatransfer"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
)

// dragSlop is how far the mouse goes along either axis before a drag starts, in px.
const dragSlop = 4

func isBeyondSlop(from, to geom.Vector) bool {
	distance := func(axis int) float64 { return math.Abs(math.Floor(to[axis]) - math.Floor(from[axis])) }
	return max(distance(geom.X), distance(geom.Y)) >= dragSlop
}

// A dragAndDrop carries data from an element of the page. The page gets no pointer or mouse events meanwhile.
//
// BROWSERS: its events follow the moves of the mouse. The standard has them every 350 ms.
//
// https://html.spec.whatwg.org/multipage/dnd.html#drag-and-drop-processing-model
type dragAndDrop struct {
	source  spot
	items   []datatransfer.Item
	allowed string

	last      position
	target    spot   // whose element is nil while the mouse is outside the page
	entered   bool   // the target has just changed
	operation string // that the target has accepted
}

// startDrag starts to drag what was pressed, if that is draggable and the page allows it.
func (p *press) startDrag(m sample) {
	source := spot{window: p.window, element: draggableAround(p.position().hit().element)}
	if source.element == nil {
		return
	}
	data := datatransfer.New(datatransfer.ReadWrite, defaultItems(source.element)...)
	data.EffectAllowed = "uninitialized"
	atPress := m
	atPress.at = p.at
	if !atPress.sendDrag(source.element, "dragstart", data, nil) || !source.element.IsConnected() {
		return
	}
	p.drag = &dragAndDrop{source: source, items: data.Contents(), allowed: data.EffectAllowed, operation: "none"}
	p.clickFrom = nil
	p.seat.mouse.rests = false
	m.cancel()
	p.drag.update(p.seat.mouse.position)
}

// draggableAround returns the element that a press on e would drag, or nil. In a text field it selects instead.
func draggableAround(e *dom.Node) *dom.Node {
	for _, n := range lineage(e) {
		userDrag := "auto"
		if s := style.Of(n); s != nil {
			userDrag = s.Text("-webkit-user-drag")
		}
		switch {
		case userDrag == "element" || userDrag == "auto" && n.IsHTML() && elements.Draggable(n):
			return n
		case elements.Editable(n):
			return nil
		}
	}
	return nil
}

// defaultItems returns what a link or an image carries by itself.
func defaultItems(e *dom.Node) []datatransfer.Item {
	html := datatransfer.Item{Type: "text/html", Text: e.OuterHTML()}
	switch {
	case e.Is("a") && e.HasAttr("href"):
		url := urlIn(e, "href")
		return []datatransfer.Item{{Type: "text/uri-list", Text: url}, {Type: "text/plain", Text: url}, html}
	case e.Is("img") && e.HasAttr("src"):
		return []datatransfer.Item{{Type: "text/uri-list", Text: urlIn(e, "src")}, html}
	}
	return nil
}

func urlIn(e *dom.Node, attribute string) string {
	url, err := fetch.Resolve(history.BaseURL(e.Document()), e.Attr(attribute))
	if err != nil {
		return e.Attr(attribute)
	}
	return url
}

// sendDrag reports whether the event was not cancelled. Its data is of no use after it.
//
// https://html.spec.whatwg.org/multipage/dnd.html#fire-a-dnd-event
func (m sample) sendDrag(target *dom.Node, eventType string, data *datatransfer.DataTransfer, related *dom.Node) bool {
	m.changed = true
	e := m.event(eventType, target)
	e.Interface = "DragEvent"
	e.Cancelable = eventType != "dragleave" && eventType != "dragend"
	e.Fields["dataTransfer"] = data
	if related != nil && related.Document() == m.Document {
		e.RelatedTarget = related
	}
	allowed := m.fire(target, e, 0)
	data.Mode = datatransfer.Disabled
	return allowed
}

func (d *dragAndDrop) sampleIn(w *window) sample {
	return sample{pointer: theMouse(), position: d.last}.in(w)
}

func (d *dragAndDrop) tellSource(eventType, effect string) {
	data := datatransfer.New(datatransfer.Protected, d.items...)
	data.EffectAllowed = d.allowed
	data.DropEffect = effect
	d.sampleIn(d.source.window).sendDrag(d.source.element, eventType, data, nil)
}

// tellTarget returns the operation that the target accepts by cancelling the event, or else "none".
func (d *dragAndDrop) tellTarget(target spot, eventType string, related *dom.Node) string {
	if target.element == nil {
		return "none"
	}
	data := datatransfer.New(datatransfer.Protected, d.items...)
	data.EffectAllowed = d.allowed
	if d.allowed == "uninitialized" {
		data.EffectAllowed = "all"
	}
	switch eventType {
	case "drop":
		data.Mode = datatransfer.ReadOnly
		data.DropEffect = d.operation
	case "dragenter", "dragover":
		data.DropEffect = data.DefaultEffect()
	}
	if d.sampleIn(target.window).sendDrag(target.element, eventType, data, related) || !target.frame.Active() {
		return "none"
	}
	return data.Operation()
}

// update fires the events of the mouse being at a position.
func (d *dragAndDrop) update(at position) {
	s := at.seat
	d.last = at
	former := d.target
	d.target = spot{}
	if at.inView() {
		d.target = s.descend(at, func(w *window) bool { return w.seat == s }).spot
	}
	// BROWSERS: a new target gets its first dragover with the next move, which has no drag event.
	if d.target != former || !d.entered {
		d.tellSource("drag", "none")
	}
	d.entered = d.target != former
	if d.entered {
		d.operation = d.tellTarget(d.target, "dragenter", former.element)
		d.tellTarget(former, "dragleave", d.target.element)
	} else {
		d.operation = d.tellTarget(d.target, "dragover", nil)
	}
}

// end drops the data, if the target accepts it.
func (d *dragAndDrop) end() {
	d.update(d.last)
	target := d.target
	hasText := slices.ContainsFunc(d.items, func(item datatransfer.Item) bool { return item.Type == "text/plain" })
	mayInsert := target.element != nil && hasText && elements.Editable(target.element)
	if d.operation != "none" {
		mayInsert = d.tellTarget(target, "drop", nil) == "none" && mayInsert
	} else {
		d.tellSource("drag", "none")
		d.tellTarget(target, "dragleave", nil)
	}
	if mayInsert || target.element != nil && target.inside(target.element) != nil {
		d.source.Loop.Gap("input", "a drop into "+target.element.Describe()+" is not modelled")
	}
	d.tellSource("dragend", d.operation)
}
