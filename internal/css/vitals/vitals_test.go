package vitals_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

// A page is a window of 800 by 600, with a note of what its frames have shown.
type page struct {
	*window.Window

	t    testing.TB
	seen []string
}

func open(t testing.TB, markup string, observed bool) *page {
	p := &page{Window: windowtest.New(agent.Options{}), t: t}
	p.OnPaint = p.note
	if observed {
		p.ObservePaints(true)
	}
	if err := p.Loader.Load("<!doctype html><body style='margin: 0'>" + markup); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *page) note(painting window.Painting) {
	add := func(words ...any) { p.seen = append(p.seen, strings.TrimSpace(fmt.Sprintln(words...))) }
	if painting.FirstContentful {
		add("content")
	} else if painting.First {
		add("background")
	}
	if l := painting.Largest; l != nil {
		add("largest", l.Element.Attr("id"), l.Size)
	}
	if s := painting.Shift; s != nil {
		add(fmt.Sprintf("shift %.4f of", s.Score), s.Sources[0].Node.Attr("id"))
		if s.Cause.Element != nil {
			add(s.Cause.Element.Attr("id"), s.Cause.Change)
		}
	}
}

// frame runs until the page is idle, and returns what it has shown meanwhile.
func (p *page) frame() string {
	p.seen = nil
	if err := p.Agent.Run(); err != nil {
		p.t.Fatal(err)
	}
	return strings.Join(p.seen, ", ")
}

func (p *page) restyle(id, declarations string) {
	e := p.Document.ElementByID(id)
	e.SetAttr("style", e.Attr("style")+";"+declarations)
}

func TestFirstPaints(t *testing.T) {
	for markup, want := range map[string]string{
		"<div> </div>": "",
		"<div style='background: red; height: 5px'></div>": "background",
		"<p>text":                    "content",
		"<p style='opacity: 0'>text": "",
		"<p style='position: absolute; left: -999px'>text": "",
		"<p style='position: absolute; top: 9999px'>text":  "content",
		"<canvas></canvas>": "",
		"<style>p::before { content: 'text' }</style><p>":               "content",
		"<style>div { background: url('" + square + "') }</style><div>": "background",
		"<img src='" + square + "'>":                                    "content",
	} {
		if got := open(t, markup, false).frame(); !strings.HasSuffix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", markup, got, want)
		}
	}
}

func TestPlainTextNeedsNoStylesOrBoxes(t *testing.T) {
	p := open(t, "<p>text", false)
	if got := p.frame(); got != "content" || p.View.Styles.Started() {
		t.Errorf("got %q, and styles were computed: %v", got, p.View.Styles.Started())
	}
}

// square is 100 px wide and high. Its file is long enough for it to count at that size.
const square = `data:image/svg+xml,<svg xmlns=%22http://www.w3.org/2000/svg%22 width=%22100%22 height=%22100%22/>`

func TestLargestPaints(t *testing.T) {
	for _, c := range []struct{ first, wantFirst, change, want string }{
		{"", "largest a 10000", "width: 50px", ""},
		{"width: 50px", "largest a 2500", "width: 100px", ""},
		{"width: 200px", "largest a 10000", "", ""},
		{"margin-top: 550px", "largest a 5000", "", ""},
		{"opacity: 0", "", "opacity: 1", "largest a 10000"},
		{"translate: 0 700px", "", "translate: 0", "largest a 10000"},
		{"width: 200px; height: 50px; object-fit: contain", "largest a 2500", "", ""},
	} {
		p := open(t, "<img id=a style='display: block;"+c.first+"' src='"+square+"'>", true)
		shown := func() string { return strings.Trim(strings.Replace(p.frame(), "content", "", 1), ", ") }
		first := shown()
		p.restyle("a", c.change)
		if then := shown(); first != c.wantFirst || then != c.want {
			t.Errorf("%s: got %q and then %q", c.first, first, then)
		}
	}
}

const column = `<div id=a style="height: 100px"><div id=inner></div></div>
	<div id=b style="width: 400px; height: 100px; background: red"></div><div style="height: 2000px"></div>`

func TestShifts(t *testing.T) {
	for _, c := range []struct{ id, change, want string }{
		{"a", "height: 180px", "shift 0.0150 of b, a grew"},
		{"a", "height: 102px", ""},
		{"a", "height: 700px", "shift 0.0625 of b, a grew"},
		{"a", "display: none", "shift 0.0208 of b, lost a child"},
		{"b", "translate: 0 80px", ""},
		{"b", "margin-top: 80px; translate: 0 -80px", ""},
		{"b", "margin-top: 80px; visibility: hidden", ""},
		{"b", "margin-left: 80px", "shift 0.0100 of b"},
		{"b", "margin-left: 900px", ""},
		{"inner", "height: 50px", ""},
	} {
		p := open(t, column, true)
		p.frame()
		p.restyle(c.id, c.change)
		if got := p.frame(); got != c.want {
			t.Errorf("#%s { %s }: got %q, want %q", c.id, c.change, got, c.want)
		}
	}
}

func TestAScrollCanMakeUpForAShift(t *testing.T) {
	p := open(t, column, true)
	p.frame()
	p.restyle("a", "height: 180px")
	p.View.Peek(p.View.ScrollingElement()).ScrollTo(geom.Vector{0, 80}, layout.Instant)
	if got := p.frame(); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestWhatIsInsertedAgainHasNotShifted(t *testing.T) {
	p := open(t, column, true)
	p.frame()
	if err := p.Document.ElementByID("inner").AppendChild(p.Document.ElementByID("b")); err != nil {
		t.Fatal(err)
	}
	if got := p.frame(); got != "" {
		t.Errorf("got %q", got)
	}
}

// The time of a frame should not grow with the page.
func BenchmarkALocalShift(b *testing.B) {
	for _, rows := range []int{500, 50_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			const local = "<div style='height: 50px; overflow: hidden'><div id=a></div><p>moves</p></div>"
			p := open(b, local+"<div>"+strings.Repeat("<p>row</p>", rows)+"</div>", true)
			p.frame()
			spacer := p.Document.ElementByID("a")
			for i := 0; b.Loop(); i++ {
				spacer.SetAttr("style", fmt.Sprintf("height: %dpx", 10+i%2*10))
				if !strings.Contains(p.frame(), "shift") {
					b.Fatal("nothing moved")
				}
			}
		})
	}
}
