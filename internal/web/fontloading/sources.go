package fontloading

import (
	"cmp"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

// An attempt is the loading of one face, through each of its sources in turn.
type attempt struct {
	*Face
	sources []font.Source
	began   time.Duration
	// measuring is set while text that wants the face is being styled or measured, and can use it at once.
	measuring bool
	// unreachable, if set, says why a source that a browser might have got could not be asked for.
	unreachable func()
}

// start loads the face, if nothing has started it.
func (f *Face) start(measuring bool) {
	if f.Status != Unloaded {
		return
	}
	f.Status = Loading
	f.retain()
	f.block()
	for _, s := range f.sets {
		s.started(f)
	}
	a := &attempt{Face: f, sources: f.Descriptors.Sources(), began: f.home.global.Loop.Now(), measuring: measuring}
	a.next()
	a.measuring = false
}

// https://drafts.csswg.org/css-fonts-4/#font-fetching-requirements
func (a *attempt) next() {
	if len(a.sources) == 0 {
		a.face.Missed = a.unreachable
		a.finish(nil)
		return
	}
	source := a.sources[0]
	a.sources = a.sources[1:]
	url, err := fetch.Resolve(a.base, source.Ref)
	switch {
	case source.IsLocal:
		a.receive(&download{file: font.Installed(source.Ref)})
	case err != nil:
		a.next()
	case strings.HasPrefix(url, "data:") && a.measuring:
		d := &download{}
		d.read(a.home.network.Get(network.Request{URL: url}))
		a.receive(d)
	default:
		a.home.download(url, a.receive)
	}
}

func (a *attempt) receive(d *download) {
	if d.err != nil && a.unreachable == nil {
		loop := a.home.global.Loop
		name := fetch.Short(d.url)
		a.unreachable = func() {
			loop.Gap("request:"+name, "GET "+name+" failed: "+d.err.Error()+"; text was measured in another font")
		}
	}
	switch {
	case d.file == nil:
		a.next()
	case a.isTooLate():
		a.finish(nil)
	default:
		a.finish(d.file)
	}
}

// isTooLate reports whether the failure period has begun, in which text keeps the font that it has.
//
// https://drafts.csswg.org/css-fonts-4/#font-display-timeline
func (a *attempt) isTooLate() bool {
	waited := a.home.global.Loop.Now() - a.began
	switch a.Descriptors["font-display"] {
	case "optional":
		return waited > 100*time.Millisecond
	case "fallback":
		return waited > 3*time.Second
	}
	return false
}

func (a *attempt) finish(file *font.File) {
	var err error
	if file == nil {
		err = dom.Errorf("NetworkError", "A network error occurred.")
	}
	a.settle(file, err)
	for _, s := range a.sets {
		if !a.measuring {
			s.changed()
		}
	}
	a.release()
}

// A download is the file at a URL, which several faces may share.
type download struct {
	url     string
	file    *font.File // nil if there is none, or it is damaged
	err     error      // why no server could be asked
	waiting []func(*download)
}

// download passes a file to done: at once if it has come before.
func (s *Set) download(url string, done func(*download)) {
	url, _, _ = strings.Cut(url, "#")
	d := s.files[url]
	switch {
	case d != nil && d.file != nil:
		done(d)
		return
	case d != nil:
		d.waiting = append(d.waiting, done)
		return
	case s.files == nil:
		s.files = map[string]*download{}
	}
	d = &download{url: url, waiting: []func(*download){done}}
	s.files[url] = d
	s.fetch(url, func(response *network.Response) {
		d.read(response)
		if d.file == nil || !strings.HasPrefix(url, "http") || len(s.files) > maxFiles {
			delete(s.files, url)
		}
		for _, done := range d.waiting {
			done(d)
		}
		d.waiting = nil
	})
}

// maxFiles bounds those that are kept for faces that may come later.
const maxFiles = 256

func (d *download) read(response *network.Response) {
	if strings.HasPrefix(cmp.Or(response.URL, d.url), "http") {
		d.err = response.Err
	}
	if response.Failure() == nil {
		d.file, _ = font.Parse(response.Body) // a damaged file is as good as none
	}
}
