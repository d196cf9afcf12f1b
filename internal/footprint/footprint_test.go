package footprint_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/internal/footprint"
)

type (
	link     struct{ next *link }
	skipped  struct{ text string }
	unshared struct{ text string }
)

func policy(t reflect.Type) footprint.Policy {
	switch t {
	case reflect.TypeFor[skipped]():
		return footprint.Skip
	case reflect.TypeFor[unshared]():
		return footprint.Unshared
	}
	return footprint.Follow
}

func ring(length int) *link {
	last := &link{}
	first := last
	for range length - 1 {
		first = &link{first}
	}
	last.next = first
	return first
}

func TestOf(t *testing.T) {
	word := int(reflect.TypeFor[uintptr]().Size())
	text := strings.Repeat("x", 1000)
	data := make([]byte, 100, 500)
	for name, test := range map[string]struct {
		root any
		want int
	}{
		"a long cycle":       {ring(100_000), 100_000 * word},
		"a shared string":    {[2]string{text, text}, 1000},
		"a copied string":    {[2]string{text, strings.Clone(text)}, 2000},
		"an unshared string": {[2]unshared{{text}, {text}}, 2000},
		"a skipped type":     {&skipped{text}, 2 * word},
		"a shared slice":     {[2][]byte{data, data}, 500},
		"an interface":       {[2]any{text, nil}, 2*word + 1000},
		"a map":              {map[string]string{"k": text}, 48 + 8*word + 1001},
	} {
		if got := footprint.Of(test.root, math.MaxInt, policy); got != test.want {
			t.Errorf("%s: got %d bytes, want %d", name, got, test.want)
		}
	}
}

func TestOfGivesUpPastItsBound(t *testing.T) {
	if got := footprint.Of(ring(10_000), 1000, policy); got <= 1000 || got > 1100 {
		t.Errorf("got %d bytes, want just over 1000", got)
	}
}
