package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

// open returns a window of 800 by 600 that has shown its first frame, with the markup of family.
func open(t *testing.T, sheet string) *window.Window {
	t.Helper()
	w := windowtest.New(agent.Options{})
	root := w.Document.CreateElement("html")
	check(t, w.Document.AppendChild(root))
	check(t, root.SetInnerHTML("<style>body { margin: 0 }"+sheet+"</style><body>"+family))
	check(t, w.Agent.Run())
	return w
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A boxCase styles a parent #p with the children #a, #b and #c, which are 10px high unless it says otherwise.
// It wants "id x y width height" of some of them, with commas between.
type boxCase struct{ name, sheet, want string }

const (
	family      = "<div id=p><div id=a></div><div id=b></div><div id=c></div></div>"
	familySheet = ":where(#p > *) { height: 10px }"
)

func testBoxes(t *testing.T, common string, cases []boxCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			sheet := familySheet + common + c.sheet
			wantBoxes(t, open(t, sheet), c.want)

			// Boxes that were laid out for other styles must come out the same.
			w := open(t, familySheet)
			w.View.Measure(w.Document.Body())
			later := w.Document.CreateElement("style")
			later.SetTextContent(sheet)
			check(t, w.Document.Body().AppendChild(later))
			if !t.Failed() {
				wantBoxes(t, w, c.want)
			}
		})
	}
}

func wantBoxes(t *testing.T, w *window.Window, boxes string) {
	t.Helper()
	for want := range strings.SplitSeq(boxes, ", ") {
		id, _, _ := strings.Cut(want, " ")
		r := w.View.Measure(w.Document.ElementByID(id)).Bounds()
		if got := fmt.Sprintf("%s %g %g %g %g", id, r.X, r.Y, r.Width, r.Height); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
