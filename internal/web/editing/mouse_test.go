package editing_test

import (
	"testing"

	"github.com/loopsim/loopsim/internal/css/geom"
)

func TestTheMouseSelects(t *testing.T) {
	// Each character is 12 pixels wide, and the content starts at 8.
	s := open(t, `contenteditable style="font: 20px/20px Courier"`, "<div>one two</div><div>three</div>")
	expect := func(action, want string) {
		t.Helper()
		if got := s.show(s.host); got != want {
			t.Errorf("%s: got %s, want %s", action, got, want)
		}
	}
	s.Press(s.host, geom.Vector{70, 15}, 1)
	expect("a press", "<div>'one t[]wo'</><div>'three'</>")
	s.Press(s.host, geom.Vector{70, 15}, 2)
	s.Release()
	expect("a double click", "<div>'one [two]'</><div>'three'</>")
	s.Press(s.host, geom.Vector{70, 15}, 1)
	expect("a press on the selection", "<div>'one [two]'</><div>'three'</>")
	s.Release()
	expect("its release", "<div>'one t[]wo'</><div>'three'</>")
	s.Press(s.host, geom.Vector{300, 35}, 1)
	s.Drag(s.host, geom.Vector{20, 15})
	expect("a drag", "<div>'o]ne two'</><div>'three['</>")
}
