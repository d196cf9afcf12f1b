package surface

import (
	"testing"

	"github.com/loopsim/loopsim/internal/js/idl"
)

func TestEachEntryIsFound(t *testing.T) {
	for want := range All() {
		if got, found := Lookup(want.Path); !found || got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	for _, path := range []string{"", "#", "Nod", "Node.", "Node\twindow", "~", "setImmediate"} {
		if got, found := Lookup(path); found {
			t.Errorf("%q is %v", path, got)
		}
	}
}

func TestMembersAreInherited(t *testing.T) {
	got, _ := Member("HTMLDivElement", "classList")
	want := Entry{"Element.prototype.classList", idl.InWindow, Attribute, "DOMTokenList"}
	if got != want || got.Name() != "Element.classList" {
		t.Errorf("got %v", got)
	}
}
