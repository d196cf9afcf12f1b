package live

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/dom"
)

// listsOf returns a new list of each sort that can have an index.
func listsOf(n *dom.Node) []*Collection {
	isP := func(e *dom.Node) bool { return e.Is("p") }
	rank := func(e *dom.Node) int { return map[string]int{"b": -1, "i": 1}[e.Parent().Name().Local] }
	return []*Collection{
		Children(n, nil),
		Children(n, isP),
		Elements(n, isP),
		Elements(n, func(e *dom.Node) bool { return e.HasClass("a") }, "class"),
		ElementsWithin(n, func(e *dom.Node) bool { return !isP(e) }, isP),
		ElementsWithin(n, func(e *dom.Node) bool { return e.Parent() == n }, isP).Ranked(rank),
	}
}

func TestAnIndexFindsAndCountsWhatASearchDoes(t *testing.T) {
	indexed := 0
	isNamed := func(e *dom.Node) bool { return HasName(e, "b") }
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		d, _ := dom.Parse(nil, "<div>"+strings.Repeat("<p class=a>x</p><b><p></p>y</b><i class=a><p></p></i>", 6))
		other, _ := dom.Parse(nil, "")
		root := d.Body().FirstChild()
		nodes := slices.Collect(root.Descendants())
		pick := func() *dom.Node { return nodes[random.IntN(len(nodes))] }
		fast, plain := listsOf(root), listsOf(root)
		for range 1000 {
			switch n := pick(); random.IntN(12) {
			case 0:
				n.Remove()
			case 1, 2:
				if n.IsElement() {
					n.SetAttr([]string{"class", "id"}[random.IntN(2)], []string{"a", "b"}[random.IntN(2)])
				}
			case 3, 4:
				_ = n.InsertBefore(pick(), n.FirstChild())
			case 5:
				_ = root.MoveBefore(n, root.FirstChild())
			case 6:
				if random.IntN(20) == 0 {
					_ = []*dom.Document{d, other}[random.IntN(2)].Body().AppendChild(root)
				}
			case 7, 8:
				_ = root.AppendChild(n)
			}
			which := random.IntN(len(fast))
			i := random.IntN(25)
			how := random.IntN(5)
			ask := func(c *Collection) (any, uint64) {
				searched := Searched(root.Document())
				before := *searched
				answers := []func() any{
					func() any { return c.Item(i) },
					func() any { return c.Item(i / 8) },
					func() any { return c.Len() },
					func() any { return fmt.Sprint(c.Nodes()) },
					func() any { return c.Named("b") == dom.Find(c.All(), isNamed) },
				}
				return answers[how](), *searched - before
			}
			plain[which].price = math.MaxInt
			fast[which].credit += random.IntN(2) * minPrice
			if random.IntN(50) == 0 {
				fast[which].credit = 0
			}
			want, wantSteps := ask(plain[which])
			if got, steps := ask(fast[which]); got != want || got == false || steps != wantSteps {
				t.Fatalf("seed %d, list %d: got %v in %d steps, want %v in %d",
					seed, which, got, steps, want, wantSteps)
			}
			if fast[which].index != nil {
				indexed++
			}
		}
	}
	if indexed < 10_000 {
		t.Errorf("only %d answers came from an index", indexed)
	}
}

// fillAndDrain reads a list after each change, and returns how often that has looked at an element.
func fillAndDrain(size int) (looks int) {
	d, _ := dom.Parse(nil, "")
	list := Elements(d.Node, func(e *dom.Node) bool {
		looks++
		return e.Is("p")
	})
	for list.Len() < size {
		_ = d.Body().AppendChild(d.CreateElement("p"))
	}
	for list.Len() > 0 {
		list.Item(0).Remove()
	}
	return looks
}

func TestReadsBetweenChangesTakeLinearWork(t *testing.T) {
	const size = 5000
	if looks := fillAndDrain(size); looks > 2*size {
		t.Errorf("looked at %d elements, of %d", looks, size)
	}
}

func BenchmarkFillAndDrain(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				fillAndDrain(size)
			}
		})
	}
}
