package elements

import (
	"bytes"
	"image"
	_ "image/gif" // the formats whose size can be read
	_ "image/jpeg"
	_ "image/png"

	"github.com/loopsim/loopsim/dom"
)

// An Image is what an img element knows of its file. No pixels are decoded.
type Image struct {
	Available     bool
	Width, Height int // 0 unless it is a GIF, JPEG or PNG
}

var images dom.Key[Image]

// ImageOf returns the image of an img element.
func ImageOf(e *dom.Node) Image { return *images.Of(e) }

// SetImage gives an img element its file, or nil if that would not load.
func SetImage(e *dom.Node, file []byte) {
	header, _, _ := image.DecodeConfig(bytes.NewReader(file))
	*images.Of(e) = Image{file != nil, header.Width, header.Height}
	e.StateChanged()
}
