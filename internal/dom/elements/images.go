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

// ShowsBrokenIcon reports whether an img element shows that its image has failed. One that is only decoration does not.
func ShowsBrokenIcon(e *dom.Node) bool {
	return e.Is("img") && ImageOf(e).Broken && ImageOf(e).URL != "" && (!e.HasAttr("alt") || e.Attr("alt") != "")
}

// A StyleImage is an image that an element's style names.
type StyleImage struct {
	Image

	Property string
	Layer    int // its place in the property's list
}

var styleImages dom.Key[[]StyleImage]

// StyleImagesOf returns the images of an element's style, of which some may not have come.
func StyleImagesOf(e *dom.Node) []StyleImage {
	if used := styleImages.Peek(e); used != nil {
		return *used
	}
	return nil
}

// SetStyleImages gives an element the images of its style.
func SetStyleImages(e *dom.Node, used []StyleImage) { *styleImages.Of(e) = used }

var drawnOn dom.Key[bool]

// DrawOn takes note that a canvas is no longer blank.
func DrawOn(canvas *dom.Node) { *drawnOn.Of(canvas) = true }

// IsDrawnOn reports whether an element is a canvas that is not blank.
func IsDrawnOn(e *dom.Node) bool { return drawnOn.Peek(e) != nil }
