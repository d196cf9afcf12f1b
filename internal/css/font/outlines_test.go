package font

import (
	"bytes"
	"testing"

	"github.com/go-fonts/dejavu/dejavusans"
	"github.com/go-fonts/liberation/liberationserifitalic"
	"github.com/go-text/typesetting/font"
)

func TestOutlinesSetAsideHaveTheLibrarysExtents(t *testing.T) {
	for _, data := range [][]byte{dejavusans.TTF, liberationserifitalic.TTF} {
		file, err := parse(data)
		if err != nil || file.offsets == nil {
			t.Fatal("the outlines were not set aside", err)
		}
		whole, _ := font.ParseTTF(bytes.NewReader(data))
		for r := ' '; r < 'ÿ'; r++ {
			var want font.GlyphExtents
			if glyph, found := whole.NominalGlyph(r); found {
				want, _ = whole.GlyphExtents(glyph)
			}
			if got := file.extents(font.NewFace(file.Font), r); got != want {
				t.Errorf("%U: got %v, want %v", r, got, want)
			}
		}
	}
}
