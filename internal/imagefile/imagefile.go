// Package imagefile reads the size of a picture from the start of its file. No pixels are decoded.
package imagefile

import (
	"bytes"
	"encoding/binary"
)

// A Header is what a file says of its picture.
//
// https://drafts.csswg.org/css-images-3/#natural-dimensions
type Header struct {
	Width, Height int     // in pixels. A vector image may lack either, which is then 0.
	Ratio         float64 // of width to height, or 0 if there is none
	Vector        bool
	Unreadable    bool // a browser would show it, but its size is not known
}

// maxSide is more than any browser decodes.
const maxSide = 1 << 29

// Read returns the header of a file, or false if a browser would not show it. Only SVG goes by its MIME type.
//
// https://mimesniff.spec.whatwg.org/#sniffing-in-an-image-context
func Read(file []byte, mimeType string) (Header, bool) {
	var width, height int
	switch f := reader(file); {
	case mimeType == "image/svg+xml":
		return readSVG(file)
	case f.has(0, "\x89PNG\r\n\x1a\n") && f.has(12, "IHDR"):
		width, height = f.big(16, 4), f.big(20, 4)
	case f.has(0, "GIF87a"), f.has(0, "GIF89a"):
		width, height = f.little(6, 2), f.little(8, 2)
	case f.has(0, "\xff\xd8\xff"):
		width, height = f.jpeg()
	case f.has(0, "RIFF") && f.has(8, "WEBP"):
		width, height = f.webP()
	case f.has(0, "BM"):
		width, height = f.bmp()
	case f.has(0, "\x00\x00\x01\x00"), f.has(0, "\x00\x00\x02\x00"):
		width, height = f.icon()
	case f.isAVIF():
		if width, height = f.avif(); width == 0 {
			return Header{Unreadable: true}, true
		}
	case f.has(0, "\xff\x0a"), f.has(4, "JXL \r\n\x87\n"):
		return Header{Unreadable: true}, true
	}
	if min(width, height) <= 0 || max(width, height) > maxSide {
		return Header{}, false
	}
	return Header{Width: width, Height: height, Ratio: float64(width) / float64(height)}, true
}

// A reader reads zeros past its end, so that a file that is cut short has no size.
type reader []byte

func (f reader) slice(at, length int) reader {
	if at < 0 || at > len(f) || length < 0 {
		return nil
	}
	return f[at:][:min(length, len(f)-at)]
}

func (f reader) has(at int, text string) bool { return string(f.slice(at, len(text))) == text }

func (f reader) big(at, length int) int {
	var word [4]byte
	copy(word[4-length:], f.slice(at, length))
	return int(int32(binary.BigEndian.Uint32(word[:])))
}

func (f reader) little(at, length int) int {
	var word [4]byte
	copy(word[:], f.slice(at, length))
	return int(int32(binary.LittleEndian.Uint32(word[:])))
}

// https://www.w3.org/Graphics/JPEG/itu-t81.pdf, annex B
func (f reader) jpeg() (width, height int) {
	turned := false
	for at := 2; at < len(f); {
		marker := f.big(at+1, 1)
		switch {
		case f[at] != 0xff || marker == 0xff || marker == 0:
			at++
			continue
		case marker == 0xe1 && f.has(at+4, "Exif\x00\x00"):
			turned = f.slice(at+10, f.big(at+2, 2)).isTurned()
		case marker&0xf0 == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc:
			if turned {
				return f.big(at+5, 2), f.big(at+7, 2)
			}
			return f.big(at+7, 2), f.big(at+5, 2)
		}
		at += 2 + f.big(at+2, 2)
	}
	return 0, 0
}

// isTurned reports whether Exif data says that the picture lies on its side.
func (f reader) isTurned() bool {
	const orientation, entrySize = 0x112, 12
	number := f.big
	if f.has(0, "II") {
		number = f.little
	}
	directory := number(4, 4)
	for i := range min(number(directory, 2), len(f)/entrySize) {
		if entry := directory + 2 + i*entrySize; number(entry, 2) == orientation {
			return number(entry+8, 2) >= 5 && number(entry+8, 2) <= 8
		}
	}
	return false
}

// https://www.rfc-editor.org/rfc/rfc9649#section-2
func (f reader) webP() (width, height int) {
	const fourteenBits = 1<<14 - 1
	switch {
	case len(f) < 25:
	case f.has(12, "VP8 "):
		return f.little(26, 2) & fourteenBits, f.little(28, 2) & fourteenBits
	case f.has(12, "VP8L"):
		return f.little(21, 4)&fourteenBits + 1, f.little(21, 4)>>14&fourteenBits + 1
	case f.has(12, "VP8X") && len(f) >= 30:
		return f.little(24, 3) + 1, f.little(27, 3) + 1
	}
	return 0, 0
}

func (f reader) bmp() (width, height int) {
	switch headerSize := f.little(14, 4); {
	case headerSize == 12:
		return f.little(18, 2), f.little(20, 2)
	case headerSize >= 16 && headerSize <= 124:
		height = f.little(22, 4) // negative if the rows run downwards
		return f.little(18, 4), max(height, -height)
	}
	return 0, 0
}

// icon returns the size of the largest picture in the file.
func (f reader) icon() (width, height int) {
	const entrySize = 16
	side := func(at int) int { return (f.little(at, 1)+255)%256 + 1 } // 0 stands for 256
	for i := range min(f.little(4, 2), (len(f)-6)/entrySize) {
		if w, h := side(6+i*entrySize), side(7+i*entrySize); w*h > width*height {
			width, height = w, h
		}
	}
	return width, height
}

func (f reader) isAVIF() bool {
	brands := f.slice(8, f.big(0, 4)-8)
	return f.has(4, "ftyp") && (bytes.Contains(brands, []byte("avif")) || bytes.Contains(brands, []byte("avis")))
}

// avif returns the largest size among the file's items, the others being its tiles and thumbnails.
//
// https://aomediacodec.github.io/av1-avif/#image-spatial-extents-property
func (f reader) avif() (width, height int) {
	turned := false
	for properties := f.box("meta").slice(4, len(f)).box("iprp").box("ipco"); properties.big(0, 4) >= 8; {
		w, h := properties.big(12, 4), properties.big(16, 4)
		if properties.has(4, "ispe") && float64(w)*float64(h) > float64(width)*float64(height) {
			width, height = w, h
		}
		turned = turned || properties.has(4, "irot") && properties.big(8, 1)%2 == 1
		properties = properties.slice(properties.big(0, 4), len(f))
	}
	if turned {
		return height, width
	}
	return width, height
}

// box returns the contents of the first box of a type.
func (f reader) box(name string) reader {
	for ; f.big(0, 4) >= 8; f = f.slice(f.big(0, 4), len(f)) {
		if f.has(4, name) {
			return f.slice(8, f.big(0, 4)-8)
		}
	}
	return nil
}
