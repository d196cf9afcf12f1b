package fontloading

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/eventloop"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/tasksources"
)

// A Status is how far a face or a set has got.
type Status string

// The statuses.
const (
	Unloaded Status = "unloaded"
	Loading  Status = "loading"
	Loaded   Status = "loaded"
	Failed   Status = "error"
)

// A Face is one that a rule declares or a script makes.
//
// https://drafts.csswg.org/css-font-loading/#fontface-interface
type Face struct {
	ecma.Object
	Status      Status
	Family      string // as a script reads it
	Descriptors font.Descriptors

	face font.Face
	home *Set                // that of its global object, which fetches for it
	base string              // of its URLs
	rule *style.FontFaceRule // nil unless it is CSS-connected
	sets []*Set

	err      error
	promise  ecma.Slot[ecma.Promise]
	waiting  []func()
	blockEnd eventloop.Alarm

	// A script must get the same object for as long as the model may hand the face to it.
	uses int
	kept ecma.Ref
}

func (s *Set) newFace(d font.Descriptors, base string) *Face {
	f := &Face{Status: Unloaded, Descriptors: maps.Clone(d), home: s, base: base}
	f.face.Describe(d)
	f.Family = f.face.Family
	return f
}

// NewFace returns a face with no source yet. If a descriptor is not valid, it has failed.
//
// https://drafts.csswg.org/css-font-loading/#dom-fontface-fontface
func (s *Set) NewFace(base string, descriptors [][2]string) *Face {
	const toil = 100 * time.Microsecond
	s.global.Loop.Toil(toil)
	f := s.newFace(font.Descriptors{}, base)
	f.adopt(s.realm)
	for _, d := range descriptors {
		if err := f.Set(d[0], d[1]); err != nil {
			f.settle(nil, err)
		}
	}
	// BROWSERS: the constructor puts a name in quotes unless it is made of identifiers.
	needsQuotes := func(word string) bool { return font.FormatFamily(word) != word }
	if slices.ContainsFunc(strings.Split(f.Family, " "), needsQuotes) {
		f.Family = f.Descriptors["font-family"]
	}
	return f
}

// Set changes a descriptor. A family is a name, and needs no quotes.
func (f *Face) Set(name, text string) error {
	switch {
	case name == "font-family":
		f.Descriptors[name] = font.FormatFamily(text)
		f.Family = text
	case f.Descriptors.Set(name, text):
	case name == "src":
		return dom.Errorf("SyntaxError", "The source provided ('%s') could not be parsed as a value list.", text)
	default:
		return dom.Errorf("SyntaxError", "Failed to set '%s' as a property value.", text)
	}
	f.face.Describe(f.Descriptors)
	for _, s := range f.sets {
		s.changed()
	}
	return nil
}

// SetFile gives a new face the bytes of its file. BROWSERS: they are read at once, where the standard queues a task.
func (f *Face) SetFile(data []byte) {
	file, err := font.Parse(data)
	if err != nil {
		err = dom.Errorf("SyntaxError", "Invalid font data in ArrayBuffer.")
	}
	f.settle(file, err)
}

// Load starts the face, if nothing has, and returns [Face.Loaded].
//
// https://drafts.csswg.org/css-font-loading/#dom-fontface-load
func (f *Face) Load() ecma.Promise {
	f.start(false)
	return f.Loaded()
}

// Loaded returns a promise for the face.
func (f *Face) Loaded() ecma.Promise {
	if !f.promise.Filled() {
		f.promise.Set(f, f.Realm.NewPromise())
		f.whenSettled(func() {
			if f.err != nil {
				f.promise.Get().Reject(f.err)
			} else {
				f.promise.Get().Resolve(f)
			}
		})
	}
	return f.promise.Get()
}

func (f *Face) isSettled() bool { return f.Status == Loaded || f.Status == Failed }

// whenSettled runs steps that use the realm once the face has loaded or failed, which may be at once.
func (f *Face) whenSettled(steps func()) {
	if f.isSettled() {
		steps()
	} else {
		f.waiting = append(f.waiting, steps)
	}
}

// settle gives the face its file, or the reason why it has none.
func (f *Face) settle(file *font.File, err error) {
	if f.isSettled() {
		return
	}
	f.Status = Loaded
	if err != nil {
		f.Status = Failed
	}
	f.unblock()
	f.err = err
	f.face.File = file
	f.face.Failed = err != nil
	if waiting := f.waiting; waiting != nil {
		f.waiting = nil
		f.retain()
		task := tasksources.Task{Name: "font " + f.face.Family + " " + string(f.Status), Hop: true}
		task.Run = func() {
			f.Realm.Run(func() {
				for _, steps := range waiting {
					steps()
				}
			})
			f.release()
		}
		f.home.global.Queue(tasksources.FontLoading, task)
	}
	for _, s := range f.sets {
		s.finished(f)
	}
}

// adopt gives the face its object in a realm, if it has none.
func (f *Face) adopt(realm ecma.Realm) {
	if f.Realm == nil {
		realm.Adopt(f)
		f.keep()
	}
}

func (f *Face) retain() {
	f.uses++
	f.keep()
}

func (f *Face) release() {
	f.uses--
	f.keep()
}

func (f *Face) keep() {
	switch {
	case f.uses > 0 && f.kept == nil && f.Realm != nil:
		f.kept = f.Realm.Keep(nil, f)
	case f.uses == 0 && f.kept != nil:
		f.kept.Release()
		f.kept = nil
	}
}
