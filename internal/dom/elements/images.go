package elements

import (
	"cmp"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/imagefile"
)

// An Image is what an element knows of a picture's file. The zero value is one that has not come.
type Image struct {
	imagefile.Header

	Available, Broken bool
	Density           float64 // the file's pixels to a CSS pixel, as srcset has them; 0 stands for 1
	URL               string
	Bytes             int
	Loaded            time.Duration
}

// NaturalSize returns the image's size in CSS pixels.
//
// https://html.spec.whatwg.org/multipage/images.html#density-corrected-intrinsic-width-and-height
func (i Image) NaturalSize() (width, height float64) {
	width, height = i.DefaultSize()
	density := cmp.Or(i.Density, 1)
	return width / density, height / density
}

var images dom.Key[Image]

// ImageOf returns the image of an img element, an image button or SVG's image element, or the poster of a video.
func ImageOf(e *dom.Node) Image {
	if image := images.Peek(e); image != nil {
		return *image
	}
	return Image{}
}

// SetImage gives an element its image.
func SetImage(e *dom.Node, image Image) {
	*images.Of(e) = image
	e.StateChanged()
}
