package box_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/web/window"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

// open returns a window of 800 by 600 whose body has no margin, and has some markup.
func open(t testing.TB, markup string) *window.Window {
	t.Helper()
	w := windowtest.New(agent.Options{})
	root := w.Document.CreateElement("html")
	check(t, w.Document.AppendChild(root))
	check(t, root.SetInnerHTML("<style>body { margin: 0 }</style><body>"+markup))
	return w
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// dump returns the rectangles of each element, and what it can scroll to.
func dump(w *window.Window) string {
	var out strings.Builder
	for e := range w.Document.Body().Descendants() {
		if e.IsElement() {
			g := w.View.Peek(e)
			fmt.Fprintln(&out, e.NodeName(), g.Rects(), g.Scroll())
		}
	}
	return out.String()
}
