package box_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/window"
)

const changingSheet = `<style>
.before::before { content: attr(title) " and" } .after::after { content: ""; display: block; height: 7px }
.query { container-type: inline-size } @container (width < 200px) { * { padding-top: 3px } }
</style>`

var changingStyles = strings.Split(`display: flex; display: grid; display: inline; display: inline-block; display: none;
	display: contents; display: table; display: table-row; display: table-cell; display: list-item; float: left;
	float: right; clear: both; position: absolute; position: relative; position: fixed; position: sticky; top: 5px;
	left: 10%; width: 90px; width: 50%; width: min-content; height: 40px; height: 50%; margin: 6px; padding: 2%;
	border: 2px solid; font-size: 25px; line-height: 2; white-space: pre; direction: rtl; overflow: auto; order: -1;
	flex: 1; flex-direction: column; flex-wrap: wrap; align-items: baseline; grid-template-columns: auto 1fr;
	transform: translate(9px, 9px); vertical-align: top; aspect-ratio: 2; border-collapse: collapse; contain: strict;
	content-visibility: hidden; visibility: collapse; display: -webkit-box; -webkit-line-clamp: 1; color: red`, ";")

// A changer makes random changes to a document. Two with the same seed make the same.
type changer struct {
	*rand.Rand
	w *window.Window
}

func pick[T any](c changer, things ...T) T { return things[c.IntN(len(things))] }

func (c changer) change() {
	d := c.w.Document
	nodes := slices.Collect(d.Body().Descendants())
	elements := slices.DeleteFunc(slices.Clone(nodes), (*dom.Node).IsCharacterData)
	elements = append(elements, d.Body())
	e := pick(c, elements...)
	switch c.IntN(12) {
	case 0, 1, 2:
		_ = e.AppendChild(d.CreateElement(pick(c, "div", "div", "div", "span", "span", "td", "br", "canvas")))
	case 3, 4:
		_ = e.AppendChild(d.CreateText(pick(c, "word", " ", "some more words ", "a\nb")))
	case 5:
		_ = pick(c, elements...).AppendChild(e) // which fails if it is inside e
	case 6:
		if n := pick(c, append(nodes, e)...); n.Type() == dom.TextNode {
			n.SetTextContent(pick(c, "", "other", "a longer text than before"))
		} else if n != d.Body() && c.IntN(3) == 0 {
			n.Remove()
		}
	case 7:
		name := pick(c, "class", "class", "title", "colspan", "width")
		e.SetAttr(name, pick(c, "before", "after", "query", "2", "30"))
	case 8:
		e.SetAttr("style", pick(c, changingStyles...))
	default:
		e.SetAttr("style", e.Attr("style")+";"+pick(c, changingStyles...))
	}
}

func TestALayoutThatFollowsChangesIsLikeAFreshOne(t *testing.T) {
	const changes = 80
	for seed := range uint64(100) {
		followed := changer{rand.New(rand.NewPCG(seed, 0)), open(t, "")}
		fresh := changer{rand.New(rand.NewPCG(seed, 0)), open(t, "")}
		for _, c := range []changer{followed, fresh} {
			check(t, c.w.Document.Head().SetInnerHTML(changingSheet))
		}
		for i := range changes {
			followed.change()
			fresh.change()
			if uint64(i)%(1+seed%3) == 0 {
				dump(followed.w)
			}
		}
		if got, want := dump(followed.w), dump(fresh.w); got != want {
			t.Fatalf("seed %d: %s\ngot\n%s\nwant\n%s", seed, fresh.w.Document.Body().OuterHTML(), got, want)
		}
	}
}
