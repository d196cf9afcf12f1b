package style_test

import (
	"flag"
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

var seeds = flag.Int("seeds", 100, "how many random documents to restyle")

type dice struct{ *rand.Rand }

func (d dice) pick(choices ...string) string { return choices[d.Intn(len(choices))] }

func (d dice) simple(depth int) string {
	if depth > 0 && d.Intn(4) == 0 {
		switch name := d.pick("is", "not", "has", "has", "nth-child"); name {
		case "has":
			return ":has(" + d.pick("", "", "> ", "+ ", "~ ") + d.selector(depth-1) + ")"
		case "nth-child":
			return ":nth-child(odd of " + d.compound(depth-1) + ")"
		default:
			return ":" + name + "(" + d.selector(depth-1) + d.pick("", ", "+d.compound(0)) + ")"
		}
	}
	return d.pick(".a", ".b", ".c", ".a", ".b", ".c", "#x", "[data-k]", `[data-k="1"]`, ":first-child", ":last-child",
		":nth-child(2n)", ":nth-last-child(2)", ":only-child", ":last-of-type", ":empty", ":checked", ":disabled")
}

func (d dice) compound(depth int) string {
	if d.Intn(5) == 0 {
		return d.pick("*", "div", "p", "input")
	}
	return d.pick("", "", "", "div", d.simple(0)) + d.simple(depth)
}

func (d dice) selector(depth int) string {
	text := d.compound(depth)
	for range d.Intn(3) {
		text += d.pick(" ", " ", " > ", " + ", " ~ ") + d.compound(depth)
	}
	return text
}

// sheet has rules that each set a property of their own, so that none hides another.
func (d dice) sheet(inShadow bool) (text string) {
	for _, name := range watched {
		selector := d.selector(d.Intn(3))
		switch d.Intn(12) {
		case 0, 1, 2:
			if inShadow {
				host := d.pick(":host(", ":host-context(") + d.simple(0) + ")"
				selector = d.pick(host, host+" "+selector, "::slotted(.a)", host+" ::slotted(*)", ".b ::slotted(div)")
			}
		case 3:
			selector += "::part(x)"
		case 4:
			text += fmt.Sprintf("@scope (%s) to (.c) { %s { %s: 7px } }\n", d.compound(0), d.compound(0), name)
			continue
		}
		text += fmt.Sprintf("%s { %s: 7px }\n", selector, name)
	}
	return text + d.pick("", ".a.b { display: none }")
}

var watched = strings.Fields("top left right bottom width")

func (d dice) element(t *testing.T, document *dom.Document, depth int) *dom.Node {
	e := document.CreateElement(d.pick("div", "div", "p", "input", "fieldset"))
	e.SetAttr("class", d.pick("", "a", "b", "c", "a c"))
	e.SetAttr("type", "checkbox")
	e.SetAttr("part", "x")
	for range d.Intn(depth*2 + 1) {
		check(t, e.AppendChild(d.element(t, document, depth-1)))
	}
	if e.Is("div") && depth > 0 && d.Intn(6) == 0 {
		root, err := e.AttachShadow(dom.ShadowOptions{})
		check(t, err)
		check(t, root.SetInnerHTML("<style>"+d.sheet(true)+"</style><div class=b part=x><slot></slot></div><p part=x>"))
	}
	return e
}

func (d dice) change(t *testing.T, top *dom.Node) {
	isTarget := func(n *dom.Node) bool { return n.IsElement() && !n.Is("style") && !n.Is("slot") }
	all := slices.DeleteFunc(slices.Collect(top.ShadowIncluding()), func(n *dom.Node) bool { return !isTarget(n) })
	e := all[d.Intn(len(all))]
	switch kind := d.Intn(12); {
	case kind < 4:
		e.SetAttr("class", d.pick("", "a", "b", "c", "a b", "b c"))
	case kind == 4:
		e.SetAttr(d.pick("id", "data-k", "disabled"), d.pick("x", "1"))
	case kind == 5:
		e.RemoveAttr(d.pick("id", "data-k", "disabled"))
	case kind == 6 && e.Is("input"):
		elements.SetChecked(e, !elements.Checked(e))
	case kind == 7 && e.ChildCount() < 2:
		e.SetTextContent(d.pick("", "text"))
	case kind == 8 && e != top:
		e.Remove()
	case kind == 9 && e != top:
		check(t, e.Parent().InsertBefore(d.element(t, e.Document(), 1), e))
	case kind == 10 && e != top:
		check(t, e.Parent().AppendChild(e))
	default:
		check(t, e.AppendChild(d.element(t, e.Document(), 0)))
	}
}

func stylesIn(top *dom.Node) (lines []string) {
	for e := range top.ShadowIncluding() {
		line := e.Describe()
		for _, name := range watched {
			if s := style.Of(e); s != nil {
				line += " " + name + ":" + s.Text(name)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func TestIncrementalStylesEqualFreshOnes(t *testing.T) {
	for seed := range *seeds {
		d := dice{rand.New(rand.NewSource(int64(seed)))}
		sheet := d.sheet(false)
		document, engine := open(t, sheet)
		top := document.ElementByID("parent")
		for range 3 {
			check(t, top.AppendChild(d.element(t, document, 2)))
		}
		engine.Update()
		for round := range 25 {
			for range 1 + d.Intn(4) {
				d.change(t, top)
			}
			engine.Update()
			got := stylesIn(top)
			engine.Revisit(document.Node)
			engine.Update()
			for i, want := range stylesIn(top) {
				if got[i] != want {
					t.Fatalf("seed %d, round %d:\n got %s\nwant %s\n%s", seed, round, got[i], want, sheet)
				}
			}
			checkMatches(t, top, sheet)
		}
	}
}

// checkMatches compares styles with plain matches, which use no buckets, no filter and no memory of searches.
func checkMatches(t *testing.T, top *dom.Node, sheet string) {
	for i, line := range strings.Split(sheet, "\n")[:len(watched)] {
		text, _, _ := strings.Cut(line, " {")
		selector, err := dom.ParseSelector(text)
		if err != nil {
			continue
		}
		for e := range top.Descendants() {
			s := style.Of(e)
			if s == nil || e.ShadowRoot() != nil || e.Parent().ShadowRoot() != nil {
				continue
			}
			if got := s.Text(watched[i]) == "7px"; got != selector.Matches(e, e.Root()) {
				t.Fatalf("whether %s applies to %s: got %v", text, e.Describe(), got)
			}
		}
	}
}
