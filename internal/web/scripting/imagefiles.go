package scripting

import (
	"maps"
	"slices"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/dom/elements"
	"github.com/loopsim/loopsim/internal/imagefile"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// imageFiles are the pictures that a document has or is fetching. All that name one URL share a request.
//
// https://html.spec.whatwg.org/multipage/images.html#the-list-of-available-images
type imageFiles struct {
	byURL   map[string]*imageFile
	size    int // of those that are available, roughly
	hasLazy bool
}

type imageFile struct {
	elements.Image

	waiting []*func(elements.Image)
	cancel  func()
}

// maxImageList bounds the list's bytes, since a page can make any number of long data: URLs.
const maxImageList = 8 << 20

// availableImage returns a picture that needs no request.
func (l *Loader) availableImage(url string) (image elements.Image, ok bool) {
	if file := l.images.byURL[url]; file != nil && file.Available {
		return file.Image, true
	}
	return image, false
}

// FetchImage passes a picture to done: at once if it is available, and otherwise in a later task.
// initiator names what asks for it, in the words of resource timing.
func (l *Loader) FetchImage(url, initiator string, done func(elements.Image)) (cancel func()) {
	if image, ok := l.availableImage(url); ok {
		done(image)
		return func() {}
	}
	file := l.images.byURL[url]
	if file == nil {
		file = l.requestImage(url, initiator)
	}
	file.waiting = append(file.waiting, &done)
	return func() {
		at := slices.Index(file.waiting, &done)
		if at < 0 {
			return
		}
		file.waiting = slices.Delete(file.waiting, at, at+1)
		if len(file.waiting) == 0 && !file.Available && !file.Broken {
			file.cancel()
			delete(l.images.byURL, url)
		}
	}
}

func (l *Loader) requestImage(url, initiator string) *imageFile {
	file := &imageFile{}
	if l.images.byURL == nil {
		l.images.byURL = map[string]*imageFile{}
	}
	l.images.byURL[url] = file
	request := network.Request{URL: url, Quiet: true}
	file.cancel = l.request("image", request, fetch.Initiator{Type: initiator}, func(response *network.Response) {
		// The status does not matter, if the body is a picture.
		header, ok := imagefile.Read(response.Body, response.Essence())
		if ok {
			csp.Check(l.window.Global, csp.Use{Kind: csp.Image, URL: url})
		}
		file.Image = elements.Image{Header: header, Available: ok, Broken: !ok, URL: url, Bytes: len(response.Body)}
		l.images.settle(file)
		for len(file.waiting) > 0 {
			done := *file.waiting[0]
			file.waiting = file.waiting[1:]
			done(file.Image)
		}
	})
	return file
}

func (f *imageFiles) settle(file *imageFile) {
	if file.Broken {
		delete(f.byURL, file.URL)
		return
	}
	const entrySize = 200
	f.size += entrySize + len(file.URL)
	if f.size > maxImageList {
		maps.DeleteFunc(f.byURL, func(_ string, other *imageFile) bool { return other.Available })
		f.size = 0
	}
}
