package scripting

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/infra"
)

// https://html.spec.whatwg.org/multipage/images.html#image-source
type imageSource struct {
	ref     string
	density float64
	given   bool // false if the element asks for no picture, not even a blank one
}

var imageTypes = []string{
	"", "image/apng", "image/avif", "image/bmp", "image/gif", "image/jpeg", "image/png", "image/svg+xml", "image/webp",
}

// selectSource returns what an img element shows, with its URL as it is written.
//
// https://html.spec.whatwg.org/multipage/images.html#select-an-image-source
func selectSource(img *dom.Node, viewport style.Viewport) imageSource {
	if picture := img.Parent(); picture.Is("picture") {
		for e := range picture.Children() {
			if e == img {
				break
			}
			if !e.Is("source") || !slices.Contains(imageTypes, e.Attr("type")) || !viewport.Matches(e.Attr("media")) {
				continue
			}
			if sources := sourceSet(e.Attr("srcset"), e.Attr("sizes"), viewport); sources != nil {
				return bestOf(sources)
			}
		}
	}
	return chooseImage(img.Attr("src"), img.Attr("srcset"), img.Attr("sizes"), viewport)
}

// https://html.spec.whatwg.org/multipage/images.html#create-a-source-set
func chooseImage(src, srcset, sizes string, viewport style.Viewport) imageSource {
	sources := sourceSet(srcset, sizes, viewport)
	hasWidths := slices.ContainsFunc(infra.Fields(strings.ReplaceAll(srcset, ",", " ")), isWidth)
	if src != "" && !hasWidths {
		sources = append(sources, imageSource{ref: src, density: 1})
	}
	return bestOf(sources)
}

func isWidth(descriptor string) bool {
	width, err := strconv.Atoi(strings.TrimSuffix(descriptor, "w"))
	return err == nil && width > 0 && strings.HasSuffix(descriptor, "w")
}

// bestOf returns the least dense source that is sharp on a screen of density 1, or else the densest.
func bestOf(sources []imageSource) imageSource {
	var best imageSource
	for i, s := range sources {
		if i == 0 || best.density < 1 && s.density > best.density || s.density >= 1 && s.density < best.density {
			best = s
		}
	}
	return best
}

// https://html.spec.whatwg.org/multipage/images.html#parse-a-srcset-attribute
func sourceSet(srcset, sizes string, viewport style.Viewport) (sources []imageSource) {
	for rest := srcset; ; {
		rest = strings.TrimLeft(rest, infra.Whitespace+",")
		if rest == "" {
			return sources
		}
		ref := rest[:strings.IndexAny(rest+" ", infra.Whitespace)]
		rest = rest[len(ref):]
		var descriptor string
		if !strings.HasSuffix(ref, ",") {
			descriptor, rest, _ = strings.Cut(rest, ",")
		}
		if density := densityOf(strings.TrimSpace(descriptor), sizes, viewport); density >= 0 {
			sources = append(sources, imageSource{ref: strings.TrimRight(ref, ","), density: density})
		}
	}
}

// densityOf returns NaN for a descriptor that is not valid.
func densityOf(descriptor, sizes string, viewport style.Viewport) float64 {
	if descriptor == "" {
		return 1
	}
	n, err := strconv.ParseFloat(descriptor[:len(descriptor)-1], 64)
	switch {
	case isWidth(descriptor):
		return n / viewport.SourceSize(sizes)
	case err == nil && strings.HasSuffix(descriptor, "x"):
		return n
	}
	return math.NaN()
}
