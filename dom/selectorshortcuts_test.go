package dom

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// costOf returns the elements that match, and the comparisons that each has taken.
func costOf(s Selector, d *Document, beforeEach func()) (costs []string) {
	d.Matching(nil, func() {
		for e := range d.Body().Descendants() {
			if e.IsElement() {
				beforeEach()
				start := d.compared
				costs = append(costs, fmt.Sprint(s.Matches(e, d.Node), d.compared-start))
			}
		}
	})
	return costs
}

func TestShortcutsMatchAndCountAsSearchesDo(t *testing.T) {
	texts := []string{
		".a ~ p", ".a ~ b ~ p", ".b ~ * i", ":has(.a) ~ p", ":has(> .a) ~ b",
		"p:nth-child(3n)", ":nth-last-of-type(2n)",
		":has(~ .a)", "b:has(~ p.b)", "p:has(~ :has(.a))", ":has(~ .a ~ .b)", ":has(~ b .a)",
		"div:has(.a) > p", "div:has(p.b:first-child)", "div:has(> b .a)", "div:has(:not(p, b, i))", "body:has(#x) b",
	}
	for seed := range uint64(3 * len(texts)) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := texts[int(seed)%len(texts)]
		s, _ := ParseSelector(text)
		d, _ := Parse(nil, "<!doctype html><div>"+strings.Repeat("<p></p>x<b><i></i></b>", longSearch))
		list := d.Body().first
		all := slices.DeleteFunc(slices.Collect(list.Descendants()), func(n *Node) bool { return !n.IsElement() })
		pick := func() *Node { return all[random.IntN(len(all))] }
		marked := pick()
		for round := range 40 {
			switch e := pick(); random.IntN(6) {
			case 0:
				e.Remove()
			case 1:
				_ = e.AppendChild(pick())
			case 2:
				_ = list.InsertBefore(e, list.first)
			case 3:
				_ = list.AppendChild(marked)
			default:
				marked.RemoveAttr("class")
				marked.RemoveAttr("id")
				marked = e
				e.SetAttr([]string{"class", "class", "id"}[random.IntN(3)], []string{"a", "b", "x"}[random.IntN(3)])
			}
			got := costOf(s, d, func() {})
			lacks := d.lacks
			want := costOf(s, d, func() {
				d.lacks = nil
				d.matching.walks = nil
			})
			d.lacks = lacks
			if !slices.Equal(got, want) {
				t.Fatalf("%s, seed %d, round %d:\n got %q\nwant %q", text, seed, round, got, want)
			}
		}
	}
}

// testsFor matches a growing list, and returns how often the host has been asked about a state.
func testsFor(text string, size int, afterEach bool) (tests int) {
	s, _ := ParseSelector(text)
	d, _ := Parse(nil, "<!doctype html><body>")
	d.host = stateCounter{count: &tests}
	for range size {
		p := d.CreateElement("p")
		_ = d.Body().AppendChild(p)
		if afterEach {
			s.Matches(p, d.Node)
		}
	}
	_ = slices.Collect(s.In(d.Node))
	return tests
}

type stateCounter struct {
	noHost
	count *int
}

func (c stateCounter) InState(*Node, string) bool {
	*c.count++
	return false
}

func TestWalksAlongSiblingsTakeLinearWork(t *testing.T) {
	const size = 1000
	for _, text := range []string{":checked ~ p", "p:has(~ :checked)"} {
		if tests := testsFor(text, size, false); tests > 3*size {
			t.Errorf("%s: %d tests on %d elements", text, tests, size)
		}
	}
}

func TestALackOutlastsChanges(t *testing.T) {
	s, _ := ParseSelector("body:has(.none)")
	d, _ := Parse(nil, strings.Repeat("<p>", longSearch))
	s.Matches(d.Body(), d.Node)
	first := slices.Clone(d.lacks)
	for range 100 {
		_ = d.Body().AppendChild(d.CreateElement("p"))
		s.Matches(d.Body(), d.Node)
	}
	if len(first) != 1 || !slices.Equal(d.lacks, first) {
		t.Error("the body has been searched again")
	}
}

func BenchmarkLongLists(b *testing.B) {
	for _, text := range []string{".none ~ p", "p:has(~ .none)", "body:has(.none) p"} {
		for _, size := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(text, size), func(b *testing.B) {
				for b.Loop() {
					testsFor(text, size, strings.HasPrefix(text, "body"))
				}
			})
		}
	}
}
