package scripting

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/dom/elements"
)

// UseImages fetches the images of an element's new style. changed is called when one of them has come later.
//
// https://drafts.csswg.org/css-images-4/#fetching-images
func (l *Loader) UseImages(e *dom.Node, refs []style.ImageRef, changed func()) {
	old := elements.StyleImagesOf(e)
	used := make([]elements.StyleImage, len(refs))
	elements.SetStyleImages(e, used)
	for i, ref := range refs {
		url := l.resolve(ref.URL)
		used[i] = elements.StyleImage{Image: elements.Image{URL: url}, Property: ref.Property, Layer: ref.Layer}
		had := slices.IndexFunc(old, func(o elements.StyleImage) bool {
			return o.URL == url && (o.Available || o.Broken)
		})
		show := func(image elements.Image) {
			used[i].Image = image
			used[i].Loaded = l.window.Loop.Now()
		}
		switch image, available := l.availableImage(url); {
		case had >= 0:
			used[i].Image = old[had].Image
		case available:
			show(image)
		case url != "" && !strings.HasPrefix(ref.URL, "#"):
			release := l.DelayLoad()
			l.FetchImage(url, "css", func(image elements.Image) {
				show(image)
				changed()
				release()
			})
		}
	}
}
