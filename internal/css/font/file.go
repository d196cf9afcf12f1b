package font

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/loopsim/loopsim/internal/css/font/woff2"
	"github.com/loopsim/loopsim/internal/memo"
)

// A File is a parsed font file. It never changes, so pages can share it.
type File struct {
	*font.Font
	// Size is how many bytes it was read from.
	Size int

	outlines
	averageWidth, maxWidth float64 // in its own units
	emAscent               float64 // as a share of the em square
	hasEvenOnes            bool    // "11" is not kerned, whatever its tables say
	hasOpticalSizes        bool
	statesXHeight          bool
}

// maxFileSize bounds the tables of a file, once they are unpacked.
const maxFileSize = 32 << 20

var errTableSizes = errors.New("its tables are cut short or too large")

var parsedFiles memo.Table[string, File]

// Parse reads a TrueType, OpenType, WOFF or WOFF2 file. A process's further runs share its tables.
func Parse(data []byte) (*File, error) {
	const bytesPerByte = 20 // of a compressed file
	key := string(data)
	kept, found, wanted := parsedFiles.Get(key)
	if found {
		return &kept, nil
	}
	file, err := parseGuarded(data)
	if wanted && err == nil {
		parsedFiles.Put(key, *file, len(data)*bytesPerByte)
	}
	return file, err
}

func parseGuarded(data []byte) (file *File, err error) {
	if !survives(func() { file, err = parse(data) }) {
		err = errors.New("it is damaged")
	}
	if err != nil {
		return nil, fmt.Errorf("not a font: %w", err)
	}
	file.Size = len(data)
	return file, nil
}

func (f *File) has(r rune) (found bool) {
	survives(func() { _, found = f.NominalGlyph(r) })
	return found
}

// survives runs a part of the font library, which trusts some of the indices in a file. It reports false if that
// panics.
func survives(run func()) (ok bool) {
	defer func() { ok = recover() == nil }()
	run()
	return true
}

func parse(data []byte) (*File, error) {
	if bytes.HasPrefix(data, []byte(woff2.Signature)) {
		unpacked, err := woff2.Decode(data, maxFileSize)
		if err != nil {
			return nil, err
		}
		data = unpacked
	} else if !tablesFit(data) {
		return nil, errTableSizes
	}
	loader, err := opentype.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var unparsed outlines
	loader, err = unparsed.setAside(data, loader)
	if err != nil {
		return nil, err
	}
	parsed, err := font.NewFont(loader)
	if err != nil {
		return nil, err
	}
	listCoverages(parsed)
	head, _, _ := font.LoadHeadTable(loader, nil) // it was read for the font
	// A font may lack these tables.
	raw, _ := loader.RawTable(opentype.MustNewTag("OS/2"))
	os2, _, _ := tables.ParseOs2(raw)
	raw, _ = loader.RawTable(opentype.MustNewTag("fvar"))
	variations, _, _ := tables.ParseFvar(raw)
	return &File{
		Font:          parsed,
		outlines:      unparsed,
		statesXHeight: os2.Version >= 2,
		averageWidth:  float64(os2.XAvgCharWidth),
		maxWidth:      float64(head.XMax) - float64(head.XMin),
		emAscent:      float64(os2.STypoAscender) / (float64(os2.STypoAscender) - float64(os2.STypoDescender)),
		hasOpticalSizes: slices.ContainsFunc(variations.Axis, func(axis tables.VariationAxisRecord) bool {
			return axis.Tag == opentype.MustNewTag("opsz")
		}),
	}, nil
}

// tablesFit checks the lengths in a file's directory, since the library allocates whatever they say.
//
// https://www.w3.org/TR/WOFF/#TableDirectory
func tablesFit(data []byte) bool {
	countAt, headerSize, entrySize, limit := 4, 12, 16, min(len(data), maxFileSize)
	isWOFF := bytes.HasPrefix(data, []byte("wOFF"))
	if isWOFF {
		countAt, headerSize, entrySize, limit = 12, 44, 20, maxFileSize
	}
	if len(data) < headerSize || bytes.HasPrefix(data, []byte("ttcf")) {
		return false
	}
	end := headerSize + entrySize*int(binary.BigEndian.Uint16(data[countAt:]))
	if end > len(data) {
		return false
	}
	var total int64
	for entry := range slices.Chunk(data[headerSize:end], entrySize) {
		total += int64(binary.BigEndian.Uint32(entry[12:]))
		if isWOFF && int64(binary.BigEndian.Uint32(entry[8:])) > int64(len(data)) {
			return false
		}
	}
	return total <= int64(limit)
}
