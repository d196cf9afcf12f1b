// Package woff2 unpacks a WOFF2 file into an OpenType one that measures the same. Glyphs lose their hinting.
//
// The libraries that do this link a network stack, which a program that opens no socket can do without.
//
// https://www.w3.org/TR/WOFF2/
package woff2

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-text/typesetting/font/opentype"
	brotli "github.com/molecule-man/go-brrr"
)

// Signature is what a file starts with.
const Signature = "wOF2"

var (
	errDamaged  = errors.New("the WOFF2 file is damaged")
	errTooLarge = errors.New("the WOFF2 file is too large")
)

// knownTags has the tags that a directory gives by their index, four characters each.
const knownTags = "cmapheadhheahmtxmaxpnameOS/2postcvt fpgmglyflocaprepCFF VORGEBDTEBLCgasphdmxkernLTSHPCLTVDMXvhea" +
	"vmtxBASEGDEFGPOSGSUBEBSCJSTFMATHCBDTCBLCCOLRCPALSVG sbixacntavarbdatblocbslncvarfdscfeatfmtxfvargvarhstyjustlcar" +
	"mortmorxopbdproptrakZapfSilfGlatGlocFeatSill"

type table struct {
	tag         string
	length      int // in the compressed stream
	transformed bool
	content     []byte
}

// Decode unpacks a file whose tables come to at most limit bytes.
//
// https://www.w3.org/TR/WOFF2/#woff20Header
func Decode(data []byte, limit int) ([]byte, error) {
	file := &stream{data: data}
	header := &stream{data: file.bytes(48)}
	header.bytes(len(Signature))
	flavour := string(header.bytes(4))
	length := header.uint32()
	count := header.uint16()
	header.bytes(6)
	packedLength := header.uint32()
	if flavour == "ttcf" || length != len(data) {
		return nil, errDamaged
	}

	var tables []*table
	total := 0
	for range count {
		t := readEntry(file)
		tables = append(tables, t)
		if total += t.length; total > limit {
			return nil, errTooLarge
		}
	}
	packed := file.bytes(packedLength)
	if file.overrun {
		return nil, errDamaged
	}
	unpacked := &stream{data: make([]byte, total)}
	if _, err := io.ReadFull(brotli.NewReader(bytes.NewReader(packed)), unpacked.data); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	for _, t := range tables {
		t.content = unpacked.bytes(t.length)
	}
	if !reconstruct(tables) {
		return nil, errDamaged
	}
	return assemble(tables), nil
}

// https://www.w3.org/TR/WOFF2/#table_dir_format
func readEntry(s *stream) *table {
	flags := s.uint8()
	t := &table{}
	if at := 4 * (flags & 0x3F); at < len(knownTags) {
		t.tag = knownTags[at : at+4]
	} else {
		t.tag = string(s.bytes(4))
	}
	untransformed := 0
	if t.tag == "glyf" || t.tag == "loca" {
		untransformed = 3
	}
	t.transformed = flags>>6 != untransformed
	t.length = s.base128()
	if t.transformed {
		t.length = s.base128()
	}
	return t
}

// reconstruct undoes the transforms, and reports whether it could.
func reconstruct(tables []*table) bool {
	find := func(tag string) *table {
		if i := slices.IndexFunc(tables, func(t *table) bool { return t.tag == tag }); i >= 0 {
			return tables[i]
		}
		return &table{}
	}
	const indexFormatAt, metricCountAt = 50, 34
	glyf, hmtx := find("glyf"), find("hmtx")
	head, hhea := find("head").content, find("hhea").content
	if !glyf.transformed {
		return !hmtx.transformed
	}
	glyphs, ok := reconstructGlyphs(glyf.content)
	if !ok || len(head) < indexFormatAt+2 || len(hhea) < metricCountAt+2 {
		return false
	}
	glyf.content = glyphs.outlines
	find("loca").content = glyphs.offsets
	binary.BigEndian.PutUint16(head[indexFormatAt:], 1) // the offsets are long ones
	if hmtx.transformed {
		count := int(binary.BigEndian.Uint16(hhea[metricCountAt:]))
		hmtx.content, ok = reconstructMetrics(hmtx.content, count, glyphs.lefts)
	}
	return ok
}

// reconstructMetrics returns an hmtx table. The first count glyphs have an advance of their own.
//
// https://www.w3.org/TR/WOFF2/#hmtx_table_format
func reconstructMetrics(transformed []byte, count int, lefts []int) (hmtx []byte, ok bool) {
	s := &stream{data: transformed}
	flags := s.uint8()
	advances := &stream{data: s.bytes(2 * count)}
	for glyph, bearing := range lefts {
		isLeftOut := flags&2 != 0
		if glyph < count {
			hmtx = appendShorts(hmtx, advances.uint16())
			isLeftOut = flags&1 != 0
		}
		if !isLeftOut {
			bearing = s.uint16()
		}
		hmtx = appendShorts(hmtx, bearing)
	}
	return hmtx, !s.overrun
}

func assemble(tables []*table) []byte {
	var list []opentype.Table
	for _, t := range tables {
		list = append(list, opentype.Table{Tag: opentype.MustNewTag(t.tag), Content: t.content})
	}
	slices.SortFunc(list, func(a, b opentype.Table) int { return cmp.Compare(a.Tag, b.Tag) })
	return opentype.WriteTTF(list)
}

func appendShorts(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.BigEndian.AppendUint16(data, uint16(n))
	}
	return data
}
