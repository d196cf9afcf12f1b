package font

import (
	"bytes"
	"encoding/binary"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// withoutOutlines returns a font whose glyphs have their bounds and no points or names. Nothing is drawn, and the
// library would spend three quarters of its time on those. A variable font is left whole: its points can set its widths.
func withoutOutlines(whole *opentype.Loader) (*opentype.Loader, error) {
	glyf := opentype.MustNewTag("glyf")
	if !whole.HasTable(glyf) || whole.HasTable(opentype.MustNewTag("fvar")) {
		return whole, nil
	}
	bounds, offsets := glyphBounds(whole)
	var kept []opentype.Table
	for _, tag := range whole.Tables() {
		table := opentype.Table{Tag: tag}
		switch tag.String() {
		case "glyf":
			table.Content = bounds
		case "loca":
			table.Content = offsets
		case "post":
			continue
		default:
			table.Content, _ = whole.RawTable(tag) // the library says if it needs one that is damaged
		}
		kept = append(kept, table)
	}
	return opentype.NewLoader(bytes.NewReader(opentype.WriteTTF(kept)))
}

// glyphBounds returns the tables glyf and loca for glyphs that have only their headers. They are nil if a font's own
// are damaged.
//
// https://learn.microsoft.com/en-us/typography/opentype/spec/glyf#glyph-headers
func glyphBounds(whole *opentype.Loader) (glyf, loca []byte) {
	const headerSize = 10
	table := func(name string) []byte {
		raw, _ := whole.RawTable(opentype.MustNewTag(name))
		return raw
	}
	head, _, _ := font.LoadHeadTable(whole, nil)
	maxp, _, _ := tables.ParseMaxp(table("maxp"))
	isLong := head.IndexToLocFormat == 1
	offsets, _ := tables.ParseLoca(table("loca"), int(maxp.NumGlyphs), isLong)
	outlines := table("glyf")
	glyf = make([]byte, 0, len(offsets)*(headerSize+2))
	for i, start := range offsets {
		if isLong {
			loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
		} else {
			loca = binary.BigEndian.AppendUint16(loca, uint16(len(glyf)/2))
		}
		if i+1 < len(offsets) && offsets[i+1] >= start+headerSize {
			glyf = append(glyf, 0, 0) // contours
			glyf = append(glyf, outlines[start+2:start+headerSize]...)
			glyf = append(glyf, 0, 0) // instructions
		}
	}
	return glyf, loca
}
