package woff2

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMetricsTakeTheirBearingsFromGlyphs(t *testing.T) {
	// Two glyphs have an advance and no bearing, and the third a bearing alone.
	got, ok := reconstructMetrics(appendShorts([]byte{1}, 500, 600, -7), 2, []int{10, -20, 30})
	if want := appendShorts(nil, 500, 10, 600, -20, -7); !ok || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if _, ok := reconstructMetrics([]byte{0, 1}, 2, []int{0, 0}); ok {
		t.Error("a table that is cut short was read")
	}
}

// Damage to a file seldom gets past its compression, so these streams are made up.
func TestRandomGlyphsStaySmall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const streamSize = 64
	for range 500 {
		table := appendShorts(nil, 0, 0, random.IntN(40), 0)
		table = append(table, slices.Repeat(appendShorts(nil, 0, streamSize), 7)...)
		for range 7 * streamSize {
			table = append(table, []byte{0, 0, 1, 255, byte(random.Int())}[random.IntN(5)])
		}
		if g, _ := reconstructGlyphs(table); len(g.outlines) > 1<<17 {
			t.Fatalf("%d bytes became %d", len(table), len(g.outlines))
		}
	}
}
