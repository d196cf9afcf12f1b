package box

import (
	"cmp"
	"math"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// A control's content does not decide its size. The sizes here are Chromium's.
//
// https://html.spec.whatwg.org/multipage/rendering.html#form-controls
func isControl(e *dom.Node) bool {
	return e.Is("input") || e.Is("textarea") || e.Is("select") || e.Is("progress") || e.Is("meter")
}

func isInput(e *dom.Node, types ...string) bool {
	return e.Is("input") && slices.Contains(types, elements.Type(e))
}

func isListBox(e *dom.Node) bool {
	return e.Is("select") && (e.HasAttr("multiple") || attribute(e, "size", 0) > 1)
}

func (b *Box) appendControlContent(children []*Box) []*Box {
	switch e := b.Node; {
	case e.Is("textarea"):
		// The last line counts even if it is empty.
		return append(children, b.tree.anonymousText(elements.Value(e)+"\n", b.Style))
	case isListBox(e):
		return b.tree.appendChildren(children, e)
	}
	return children
}

func (b *Box) followsContent() bool { return b.Style.FieldSizing == keyword.Content }

func (b *Box) controlWidths() limits {
	var width float64
	switch e := b.Node; {
	case isListBox(e) || e.Is("textarea") && b.followsContent():
		return b.flowWidths(unknown)
	case e.Is("textarea"):
		const scrollBar = 15 // it is allowed for even where it takes no room
		width = math.Ceil(b.characterWidth()*cmp.Or(attribute(e, "cols", 0), 20)) + scrollBar
	case e.Is("select"):
		width = b.menuWidth()
	case e.Is("input"):
		width = b.inputWidth()
	}
	return limits{width, width}
}

func (b *Box) characterWidth() float64 {
	average := b.Style.Font().AverageWidth
	return max(average, math.Round(average))
}

func (b *Box) hasAppearance() bool { return b.Style.Appearance != keyword.None }

func (b *Box) menuWidth() (width float64) {
	const arrow = 20
	for _, option := range elements.Options(b.Node) {
		width = max(width, math.Ceil(b.Style.Font().Width(elements.OptionText(option))))
	}
	if b.hasAppearance() {
		width += arrow
	}
	return width
}

func (b *Box) inputWidth() float64 {
	e := b.Node
	font := b.Style.Font()
	switch kind := elements.Type(e); kind {
	case "checkbox", "radio":
		return b.tickSize()
	case "range":
		return 129
	case "file":
		const letters = 34
		return math.Ceil(letters * font.Width("0"))
	case "button", "submit", "reset":
		label := map[string]string{"submit": "Submit", "reset": "Reset"}[kind]
		if e.HasAttr("value") {
			label = e.Attr("value")
		}
		return values.SnapUp(font.Width(label))
	case "date", "time", "datetime-local", "month", "week":
		return b.dateFieldWidth()
	}
	if b.followsContent() {
		return values.SnapUp(font.Width(cmp.Or(elements.Value(e), e.Attr("placeholder"))))
	}
	letters := cmp.Or(attribute(e, "size", 0), 20)
	return math.Ceil(float64(b.characterWidth()*(letters-1)) + font.MaxWidth)
}

func (b *Box) tickSize() float64 {
	if b.hasAppearance() {
		return 13
	}
	return 0
}

func (x *context) layoutControl() {
	switch e := x.Node; {
	case e.Is("textarea"):
		height := x.layoutFlow()
		if !x.followsContent() {
			height = cmp.Or(attribute(e, "rows", 0), 2) * x.Style.UsedLineHeight()
		}
		x.settle(height)
		x.fragment.baselines = [3]float64{noBaseline, noBaseline, noBaseline}
	case isListBox(e):
		x.layoutFlow()
		row := max(x.Style.UsedLineHeight(), values.Snap(1.2*x.Style.Em())) + 1
		x.settle(cmp.Or(attribute(e, "size", 0), 4) * row)
	case e.Is("select") && x.hasAppearance():
		x.layoutLabel(x.Style.Font().LineHeight(), 1)
	case e.Is("progress") || e.Is("meter"):
		x.settle(0)
	case isInput(e, "checkbox", "radio"):
		x.settleOnBaseline(x.tickSize())
	case isInput(e, "range"):
		x.settleOnBaseline(16)
	case isInput(e, "file"):
		x.layoutLabel(x.Style.UsedLineHeight(), 3)
	case isInput(e, "date", "time", "datetime-local", "month", "week"):
		x.layoutLabel(x.Style.UsedLineHeight(), max(1, (x.pickerSize()-x.Style.UsedLineHeight())/2))
	default:
		x.layoutLabel(x.Style.UsedLineHeight(), 0)
	}
}

func (x *context) settleOnBaseline(height float64) {
	x.settle(height)
	bottom := x.fragment.size[Y]
	x.fragment.baselines = [3]float64{bottom, bottom, bottom}
}

// layoutLabel centres one line of text, which has some padding above and below.
func (x *context) layoutLabel(lineHeight, padding float64) {
	height := x.settle(lineHeight + 2*padding)
	baseline := x.corner()[Y] + values.Snap((height-lineHeight)/2) - leaded(&x.Style.Font().Metrics, lineHeight).top
	x.fragment.baselines = [3]float64{baseline, baseline, baseline}
}

// isLegend reports whether the box is the one that sits on the border of a fieldset.
//
// https://html.spec.whatwg.org/multipage/rendering.html#rendered-legend
func (b *Box) isLegend() bool {
	if !b.Node.Is("legend") || b.parent == nil || !b.parent.Node.Is("fieldset") || b.parent.kind != blockContainer {
		return false
	}
	first := slices.IndexFunc(b.parent.children, func(c *Box) bool {
		return c.Node.Is("legend") && !c.IsInline() && !c.isFloat() && !c.IsOutOfFlow()
	})
	return first == b.rank
}

// addLegend puts a fieldset's legend over its border. The content starts below both.
func (f *flow) addLegend(legend *Box) {
	c := f.childConstraint()
	c.fit = true
	child := legend.layout(c)
	border := f.border[Y][low]
	top := max(values.Snap((border-child.size[Y])/2), 0)
	left, used := f.across(child, 0, f.inner[X])
	f.place(child, vector{left, top - f.corner()[Y]}, f.base, used)
	f.y = max(top+child.size[Y]+child.margin[Y][high]-border, 0)
}
