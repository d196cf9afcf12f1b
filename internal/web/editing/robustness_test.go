package editing_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/dom/ranges"
)

var (
	parts = strings.Split(`a|b c| |  |`+"\n"+`|é́|👩‍👧|<br>|<p>|</p>|<div>|</div>|<b>|</b>|`+
		`<a href=#>|</a>|<ul><li>|<li>|</ul>|`+
		`<h1>|</h1>|<hr>|<img>|<!-- -->|<pre>|</pre>|<table><td>|<td>|</table>|<i hidden>x</i>|<input>|<span></span>|`+
		`<span contenteditable=false>no</span>|<div contenteditable=false>no</div>|<p style=height:9px></p>|`+
		`<span style=display:inline-block>|<span style=display:contents>|</span>|<u style=visibility:hidden>x</u>`, "|")
	chords = strings.Fields(`x Space Enter Shift+Enter Paste PasteLines Backspace Delete Control+Backspace
		Control+Delete Control+b Control+u Control+a ArrowUp Shift+ArrowDown Shift+End Control+ArrowLeft
		Shift+ArrowRight`)
)

// Whatever the content and the selection, a key leaves a selection that is in the host.
func TestOddContentKeepsAValidSelection(t *testing.T) {
	for seed := range uint64(*rounds) {
		random := rand.New(rand.NewPCG(seed, 0))
		var content strings.Builder
		for range random.IntN(12) {
			content.WriteString(parts[random.IntN(len(parts))])
		}
		s := open(t, []string{"contenteditable", "contenteditable=plaintext-only"}[seed%4/3], content.String())
		for range 12 {
			switch random.IntN(5) {
			case 0:
				s.selection.Place(s.anywhere(random), s.anywhere(random))
			case 1:
				s.Press(s.host, geom.Vector{random.Float64() * 60, random.Float64() * 60}, 1+random.IntN(2))
				s.Drag(s.host, geom.Vector{random.Float64() * 60, random.Float64() * 60})
				s.Release()
			}
			chord := chords[random.IntN(len(chords))]
			before := s.host.InnerHTML()
			s.press(chord)
			r := s.selection.Range()
			if r.Start.Check() != nil || r.End.Check() != nil || !s.host.Contains(r.CommonAncestor()) {
				t.Fatalf("seed %d: %s in %q left a selection that is not in the host", seed, chord, before)
			}
		}
	}
}

func (s *session) anywhere(random *rand.Rand) ranges.Point {
	nodes := append(slices.Collect(s.host.Descendants()), s.host)
	n := nodes[random.IntN(len(nodes))]
	return ranges.Point{Node: n, Offset: random.IntN(ranges.Length(n) + 1)}
}

func TestAnExcerptIsEditedAsTheWholeIs(t *testing.T) {
	opening := []string{"<b>", "<a href=#>", "<span style=display:inline-block>", "<span style=display:contents>"}
	story := func(seed uint64, margin int) (lines []string) {
		random := rand.New(rand.NewPCG(seed, 1))
		var content strings.Builder
		for range 60 {
			// An inline element that stays open gets blocks, and is then read whole.
			if part := parts[random.IntN(len(parts))]; seed%4 == 0 || !slices.Contains(opening, part) {
				content.WriteString(part)
			}
			content.WriteString([]string{"", "", "<p>d e</p>", "f<br>", "<b>g<br>h</b>"}[random.IntN(5)])
		}
		s := open(t, "contenteditable", content.String())
		s.SetMargin(margin)
		for range 20 {
			if random.IntN(3) == 0 {
				caret := s.anywhere(random)
				s.selection.Place(caret, caret)
			}
			chord := chords[random.IntN(len(chords))]
			s.press(chord)
			lines = append(lines, fmt.Sprint(chord, s.heard, s.gaps, s.show(s.host)))
		}
		return lines
	}
	for seed := range uint64(*rounds / 10) {
		want := story(seed, math.MaxInt32)
		for i, got := range story(seed, 1) {
			if got != want[i] {
				t.Fatalf("seed %d:\nafter %s\ngot  %s\nwant %s", seed, want[max(i-1, 0)], got, want[i])
			}
		}
	}
}

func TestAnEditReadsNoMoreOfALongerText(t *testing.T) {
	read := func(paragraphs int) int {
		s := open(t, "contenteditable", "<ul>"+strings.Repeat("<li>a <b>b</b></li>\n", paragraphs)+"</ul>")
		middle := ranges.Point{Node: s.host.FirstChild(), Offset: paragraphs}
		s.selection.Place(middle, middle)
		s.press("x")
		return s.UnitsRead(s.host)
	}
	if short, long := read(40), read(400); long != short {
		t.Errorf("read %d units, and %d of a tenth of the text", long, short)
	}
}
