package woff2

import (
	"encoding/binary"
	"slices"
)

// glyphs are the glyf and loca tables, and the left edge of each glyph.
type glyphs struct {
	outlines, offsets []byte
	lefts             []int
}

// A glyphReader has the streams into which the transform sorts the parts of glyphs.
type glyphReader struct{ contours, points, flags, coordinates, components, boxes stream }

// https://www.w3.org/TR/WOFF2/#glyf_table_format
func reconstructGlyphs(transformed []byte) (g glyphs, ok bool) {
	table := &stream{data: transformed}
	header := &stream{data: table.bytes(36)}
	header.bytes(4)
	count := header.uint16()
	header.bytes(2)
	r := &glyphReader{}
	streams := []*stream{&r.contours, &r.points, &r.flags, &r.coordinates, &r.components, &r.boxes}
	for _, s := range streams {
		s.data = table.bytes(header.uint32())
	}
	hasBox := r.boxes.bytes(4 * ((count + 31) / 32))
	streams = append(streams, table)

	for i := range count {
		if slices.ContainsFunc(streams, func(s *stream) bool { return s.overrun }) {
			return g, false
		}
		g.offsets = binary.BigEndian.AppendUint32(g.offsets, uint32(len(g.outlines)))
		contours := r.contours.int16()
		if contours == 0 {
			g.lefts = append(g.lefts, 0)
			continue
		}
		var body []byte
		var box [4]int
		if contours < 0 {
			body = r.composite()
		} else {
			body, box = r.simple(contours)
		}
		if hasBox[i/8]&(0x80>>(i%8)) != 0 {
			box = [4]int{r.boxes.int16(), r.boxes.int16(), r.boxes.int16(), r.boxes.int16()}
		}
		g.outlines = append(appendShorts(appendShorts(g.outlines, contours), box[:]...), body...)
		g.lefts = append(g.lefts, box[0])
	}
	g.offsets = binary.BigEndian.AppendUint32(g.offsets, uint32(len(g.outlines)))
	return g, !slices.ContainsFunc(streams, func(s *stream) bool { return s.overrun })
}

// simple returns the description of a glyph that has contours, and the box around its points.
func (r *glyphReader) simple(contours int) (body []byte, box [4]int) {
	count := 0
	for range contours {
		count += r.points.short()
		body = appendShorts(body, count-1)
	}
	body = appendShorts(body, 0) // no instructions
	var xs, ys []byte
	var x, y int
	for i, flag := range r.flags.bytes(count) {
		const offCurve = 0x80
		dx, dy := r.triplet(int(flag &^ offCurve))
		body = append(body, 1-flag/offCurve)
		xs = appendShorts(xs, dx)
		ys = appendShorts(ys, dy)
		x += dx
		y += dy
		if i == 0 {
			box = [4]int{x, y, x, y}
		}
		box = [4]int{min(box[0], x), min(box[1], y), max(box[2], x), max(box[3], y)}
	}
	r.coordinates.short() // the length of the instructions
	return slices.Concat(body, xs, ys), box
}

// triplet returns the step to the next point.
//
// https://www.w3.org/TR/WOFF2/#triplet_decoding
func (r *glyphReader) triplet(index int) (dx, dy int) {
	s := &r.coordinates
	signed := func(bit, magnitude int) int { return magnitude * (2*(index>>bit&1) - 1) }
	switch {
	case index < 10:
		return 0, signed(0, index/2*256+s.uint8())
	case index < 20:
		return signed(0, (index-10)/2*256+s.uint8()), 0
	case index < 84:
		both := s.uint8()
		dx = 1 + (index-20)/16*16 + both>>4
		dy = 1 + (index-20)%16/4*16 + both&0xF
	case index < 120:
		dx = 1 + (index-84)/12*256 + s.uint8()
		dy = 1 + (index-84)%12/4*256 + s.uint8()
	case index < 124:
		both := s.unsigned(3)
		dx = both >> 12
		dy = both & 0xFFF
	default:
		dx = s.uint16()
		dy = s.uint16()
	}
	return signed(0, dx), signed(1, dy)
}

// The flags of a component.
//
// https://learn.microsoft.com/typography/opentype/spec/glyf#composite-glyph-description
const (
	hasLongArguments = 0x1
	hasScale         = 0x8
	hasSuccessor     = 0x20
	hasTwoScales     = 0x40
	hasMatrix        = 0x80
	hasInstructions  = 0x100
)

// composite returns the description of a glyph that is made of others.
func (r *glyphReader) composite() (body []byte) {
	isHinted := false
	for flags := hasSuccessor; flags&hasSuccessor != 0; {
		flags = r.components.uint16()
		isHinted = isHinted || flags&hasInstructions != 0
		size := 4
		if flags&hasLongArguments != 0 {
			size += 2
		}
		switch {
		case flags&hasScale != 0:
			size += 2
		case flags&hasTwoScales != 0:
			size += 4
		case flags&hasMatrix != 0:
			size += 8
		}
		body = append(appendShorts(body, flags&^hasInstructions), r.components.bytes(size)...)
	}
	if isHinted {
		r.coordinates.short() // the length of the instructions
	}
	return body
}
