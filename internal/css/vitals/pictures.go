package vitals

import (
	"github.com/loopsim/loopsim/internal/css/box"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// A picture is an image that has loaded, with the part of its box that it is painted on.
type picture struct {
	elements.Image
	area geom.Rect
}

// picturesOf returns a box's image and its background images. Those of the root and the body are the canvas's.
func picturesOf(b *box.Box) (pictures []picture) {
	e := b.Node
	if e == nil || e.Is("body") || e.Is("html") {
		return nil
	}
	if image := elements.ImageOf(e); image.Available {
		pictures = append(pictures, picture{image, fitted(b, image)})
	}
	for _, used := range elements.StyleImagesOf(e) {
		if used.Available && used.Property == "background-image" {
			pictures = append(pictures, picture{used.Image, tiled(b, used)})
		} else if used.Available && used.Property == "content" {
			pictures = append(pictures, picture{used.Image, b.ContentBox()})
		}
	}
	return pictures
}

func naturalSize(image elements.Image) geom.Vector {
	width, height := image.NaturalSize()
	return geom.Vector{width, height}
}

// scaled returns the size of the same ratio that just fits in a frame, or just covers it.
func scaled(size, frame geom.Vector, covers bool) geom.Vector {
	if size[x] <= 0 || size[y] <= 0 {
		return frame
	}
	factor := min(frame[x]/size[x], frame[y]/size[y])
	if covers {
		factor = max(frame[x]/size[x], frame[y]/size[y])
	}
	return geom.Vector{size[x] * factor, size[y] * factor}
}

// NOT MODELLED: object-position, which changes the size only of what is partly out of view.
//
// https://drafts.csswg.org/css-images-3/#the-object-fit
func fitted(b *box.Box, image elements.Image) geom.Rect {
	content := b.ContentBox()
	size := naturalSize(image)
	switch contained := scaled(size, content.Size(), false); b.Style.Text("object-fit") {
	case "contain":
		size = contained
	case "scale-down":
		size = geom.Vector{min(size[x], contained[x]), min(size[y], contained[y])}
	case "none":
	default:
		return content
	}
	free := content.Size().Minus(size)
	return intersection(geom.RectOf(content.Low().Plus(geom.Vector{free[x] / 2, free[y] / 2}), size), content)
}

// NOT MODELLED: background-position, background-origin and background-clip.
//
// https://drafts.csswg.org/css-backgrounds-3/#background-size
func tiled(b *box.Box, used elements.StyleImage) geom.Rect {
	ofLayer := func(property string) []string {
		layers := values.Split(b.Style.Text(property), ',')
		return values.Split(layers[used.Layer%len(layers)], ' ')
	}
	frame := b.PaddingBox()
	size := tileSize(naturalSize(used.Image), frame.Size(), append(ofLayer("background-size"), "auto", "auto"))
	if !(size[x] > 0 && size[y] > 0) {
		return geom.Rect{}
	}
	repeat := ofLayer("background-repeat")
	for axis, only := range []string{"repeat-y", "repeat-x"} {
		if how := repeat[min(axis, len(repeat)-1)]; how != "no-repeat" && how != only {
			size[axis] = frame.Size()[axis]
		}
	}
	return intersection(geom.RectOf(frame.Low(), size), frame)
}

func tileSize(natural, frame geom.Vector, given []string) geom.Vector {
	if given[0] == "cover" || given[0] == "contain" {
		return scaled(natural, frame, given[0] == "cover")
	}
	size := geom.Vector{values.Evaluate(given[x], frame[x]), values.Evaluate(given[y], frame[y])}
	switch {
	case given[x] == "auto" && given[y] == "auto":
		return natural
	case given[x] == "auto":
		size[x] = size[y] * natural[x] / natural[y]
	case given[y] == "auto":
		size[y] = size[x] * natural[y] / natural[x]
	}
	return size
}
