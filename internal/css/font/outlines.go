package font

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// outlines are the glyphs of a TrueType font, unparsed. Nothing is drawn, and the library would spend three quarters of
// its time on their points and names.
type outlines struct {
	glyphs  []byte
	offsets []uint32
}

// setAside takes the outlines out of a font, and returns the rest. It leaves a compressed font whole, and a variable
// one, whose points can set its widths.
//
// https://learn.microsoft.com/en-us/typography/opentype/spec/otff#table-directory
func (o *outlines) setAside(data []byte, whole *opentype.Loader) (*opentype.Loader, error) {
	const headerSize, entrySize = 12, 16
	if bytes.HasPrefix(data, []byte("wOFF")) || whole.HasTable(opentype.MustNewTag("fvar")) {
		return whole, nil
	}
	directory := slices.Clone(data[:headerSize+entrySize*int(binary.BigEndian.Uint16(data[4:]))])
	for entry := range slices.Chunk(directory[headerSize:], entrySize) {
		tag := string(entry[:4])
		if tag == "glyf" {
			o.glyphs = data[binary.BigEndian.Uint32(entry[8:]):][:binary.BigEndian.Uint32(entry[12:])]
		}
		if tag == "glyf" || tag == "loca" || tag == "post" {
			entry[0] = '_' // so that the library does not know it
		}
	}
	head, _, _ := font.LoadHeadTable(whole, nil) // the library says if these are damaged
	raw, _ := whole.RawTable(opentype.MustNewTag("maxp"))
	maxp, _, _ := tables.ParseMaxp(raw)
	raw, _ = whole.RawTable(opentype.MustNewTag("loca"))
	o.offsets, _ = tables.ParseLoca(raw, int(maxp.NumGlyphs), head.IndexToLocFormat == 1)
	return opentype.NewLoader(io.NewSectionReader(overlay{directory, bytes.NewReader(data)}, 0, int64(len(data))))
}

// An overlay is a file with other bytes at its start.
type overlay struct {
	start []byte
	file  io.ReaderAt
}

func (o overlay) ReadAt(into []byte, offset int64) (int, error) {
	n, err := o.file.ReadAt(into, offset)
	copy(into[:n], o.start[min(offset, int64(len(o.start))):])
	return n, err
}

// extents returns the bounds of a character's glyph.
//
// https://learn.microsoft.com/en-us/typography/opentype/spec/glyf#glyph-headers
func (o *outlines) extents(face *font.Face, r rune) (extents font.GlyphExtents) {
	const headerSize = 10
	glyph, found := face.NominalGlyph(r)
	if found && o.offsets == nil {
		extents, _ = face.GlyphExtents(glyph)
	}
	if !found || int(glyph)+1 >= len(o.offsets) {
		return extents
	}
	start := int(o.offsets[glyph])
	if start+headerSize > min(int(o.offsets[glyph+1]), len(o.glyphs)) {
		return extents
	}
	var header struct{ Contours, Left, Bottom, Right, Top int16 }
	_, _ = binary.Decode(o.glyphs[start:], binary.BigEndian, &header) // it fits
	return font.GlyphExtents{
		XBearing: float32(header.Left),
		YBearing: float32(header.Top),
		Width:    float32(header.Right) - float32(header.Left),
		Height:   float32(header.Bottom) - float32(header.Top),
	}
}
