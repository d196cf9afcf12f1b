package imagefile

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/infra"
)

// readSVG reads no further than the root's start tag.
//
// https://svgwg.org/svg2-draft/coords.html#SizingSVGInCSS
func readSVG(file []byte) (Header, bool) {
	decoder := xml.NewDecoder(bytes.NewReader(file))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // sizes are ASCII
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return Header{}, false
		}
		if root, ok := token.(xml.StartElement); ok {
			return headerOf(root)
		}
	}
}

func headerOf(root xml.StartElement) (Header, bool) {
	attributes := map[string]string{}
	for _, a := range root.Attr {
		attributes[strings.TrimPrefix(a.Name.Space+":"+a.Name.Local, ":")] = strings.TrimSpace(a.Value)
	}
	// Some editors write the namespace as an entity of the file's own.
	namespace := attributes[strings.TrimSuffix("xmlns:"+root.Name.Space, ":")]
	if root.Name.Local != "svg" || namespace != infra.SVGNamespace && !strings.HasPrefix(namespace, "&") {
		return Header{}, false
	}
	width, hasWidth := length(attributes["width"])
	height, hasHeight := length(attributes["height"])
	h := Header{Width: int(math.Round(width)), Height: int(math.Round(height)), Vector: true}
	box := strings.Fields(strings.ReplaceAll(attributes["viewBox"], ",", " "))
	switch {
	case hasWidth && h.Width == 0 || hasHeight && h.Height == 0:
		h.Vector = false // so that 0 is a size
		return h, true
	case hasWidth && hasHeight:
	case len(box) == 4 && attributes["preserveAspectRatio"] != "none":
		width, _ = length(box[2])
		height, _ = length(box[3])
	}
	if width > 0 && height > 0 {
		h.Ratio = width / height
	}
	return h, true
}

// length returns a length in pixels, or false if it is a percentage or is not valid.
func length(text string) (pixels float64, ok bool) {
	number := strings.TrimRight(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz")
	unit, known := map[string]float64{
		"": 1, "px": 1, "em": 16, "rem": 16, "ex": 8, "ch": 8, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4,
		"pt": 96.0 / 72, "pc": 16,
	}[strings.ToLower(text)[len(number):]]
	n, err := strconv.ParseFloat(number, 64)
	if !known || err != nil || !(n >= 0 && n*unit <= maxSide) {
		return 0, false
	}
	return n * unit, true
}

// DefaultSize returns the size at which a picture is shown where nothing else gives it one.
//
// https://drafts.csswg.org/css-images-3/#default-sizing
func (h Header) DefaultSize() (width, height float64) {
	const defaultWidth, defaultHeight = 300, 150
	width, height = float64(h.Width), float64(h.Height)
	switch {
	case !h.Vector || width > 0 && height > 0:
		return width, height
	case h.Ratio == 0:
		return cmp.Or(width, defaultWidth), cmp.Or(height, defaultHeight)
	case width > 0:
		return width, width / h.Ratio
	case height > 0:
		return height * h.Ratio, height
	}
	return min(defaultWidth, defaultHeight*h.Ratio), min(defaultHeight, defaultWidth/h.Ratio)
}
