package editing_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/dom/ranges"
)

// Whatever the content and the selection, a key leaves a selection that is in the host.
func TestOddContentKeepsAValidSelection(t *testing.T) {
	parts := strings.Split(`a|b c| |  |`+"\n"+`|é́|👩‍👧|<br>|<p>|</p>|<div>|</div>|<b>|</b>|`+
		`<a href=#>|</a>|<ul><li>|<li>|</ul>|`+
		`<h1>|</h1>|<hr>|<img>|<!-- -->|<pre>|</pre>|<table><td>|<td>|</table>|<i hidden>x</i>|<input>|<span></span>|`+
		`<span contenteditable=false>no</span>|<div contenteditable=false>no</div>|<p style=height:9px></p>|`+
		`<span style=display:inline-block>|<span style=display:contents>|</span>|<u style=visibility:hidden>x</u>`, "|")
	chords := strings.Fields(`x Space Enter Shift+Enter Paste PasteLines Backspace Delete Control+Backspace
		Control+Delete Control+b Control+u Control+a ArrowUp Shift+ArrowDown Shift+End Control+ArrowLeft
		Shift+ArrowRight`)
	for seed := range uint64(*rounds) {
		random := rand.New(rand.NewPCG(seed, 0))
		var content strings.Builder
		for range random.IntN(12) {
			content.WriteString(parts[random.IntN(len(parts))])
		}
		s := open(t, []string{"contenteditable", "contenteditable=plaintext-only"}[seed%4/3], content.String())
		anywhere := func() ranges.Point {
			nodes := append(slices.Collect(s.host.Descendants()), s.host)
			n := nodes[random.IntN(len(nodes))]
			return ranges.Point{Node: n, Offset: random.IntN(ranges.Length(n) + 1)}
		}
		for range 12 {
			switch random.IntN(5) {
			case 0:
				s.selection.Place(anywhere(), anywhere())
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
