package ranges_test

import (
	"cmp"
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/ranges"
)

// across returns a live range from inside the first text of a body to inside the last.
func across(markup string) (*ranges.Range, *dom.Node) {
	d, _ := dom.Parse(nil, markup)
	body := d.Body()
	r := &ranges.Range{
		Start: ranges.Point{Node: body.FirstChild().FirstChild(), Offset: 1},
		End:   ranges.Point{Node: body.LastChild().FirstChild(), Offset: 2},
	}
	d.Watch(r.Changed)
	return r, body
}

func TestExtractCopiesWhatIsPartlyInside(t *testing.T) {
	r, body := across("<b>abc</b>d<i>efg</i>")
	taken, _ := r.Extract()
	if got, want := taken.InnerHTML()+" "+body.InnerHTML(), "<b>bc</b>d<i>ef</i> <b>a</b><i>g</i>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !r.Collapsed() || r.Start != (ranges.Point{Node: body, Offset: 1}) {
		t.Errorf("the range is left at %v", r)
	}
}

func TestARangeKeepsItsTextWhileThatIsSplitAndJoined(t *testing.T) {
	r, body := across("<b>a😀c</b><i>efg</i>")
	for _, change := range []func(){
		func() { _, _ = r.End.Node.SplitText(1) },
		func() { _ = r.Start.Node.ReplaceData(0, 1, "xyz") },
		body.Normalize,
	} {
		change()
		if got := r.String(); got[len(got)-len("😀cef"):] != "😀cef" {
			t.Errorf("the range has %q", got)
		}
	}
}

func TestPointsAreInTreeOrder(t *testing.T) {
	_, body := across("<b>ab<u></u></b>c<p><br><br><br></p><i>de</i>")
	var points []ranges.Point
	var visit func(n *dom.Node)
	visit = func(n *dom.Node) {
		child := n.FirstChild()
		for offset := range ranges.Length(n) + 1 {
			points = append(points, ranges.Point{Node: n, Offset: offset})
			if child != nil {
				if got := ranges.Before(child).Offset; got != offset {
					t.Errorf("child %d is at %d", offset, got)
				}
				visit(child)
				child = child.NextSibling()
			}
		}
	}
	visit(body)
	for i, a := range points {
		for k, b := range points {
			if got := a.Compare(b); got != cmp.Compare(i, k) {
				t.Errorf("points %d and %d compare as %d", i, k, got)
			}
		}
	}
}
