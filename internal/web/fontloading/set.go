// Package fontloading fetches a page's own fonts when text or a script needs them, and tells scripts how that goes.
//
// Time never moves here. A file arrives as a task on the networking task source.
//
// https://drafts.csswg.org/css-font-loading/
package fontloading

import (
	"slices"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/font"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/sequences"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

// A Set is the faces of a document or of a worker.
//
// https://drafts.csswg.org/css-font-loading/#FontFaceSet-interface
type Set struct {
	dom.EventTarget
	// Fonts measures text in the set's faces.
	Fonts *font.Set

	global   *agent.Global
	network  *fetch.Network
	fetch    func(url string, done func(*network.Response))
	document *document  // nil in a worker
	realm    ecma.Realm // nil until a script has asked for the set

	declared, added []*Face      // by rules, and by scripts
	published       []*font.Face // of both
	files           map[string]*download

	isLoading      bool // from when the first face starts until the last event
	loading        []*Face
	loaded, failed []*Face // since it was last idle
	owesEvent      bool    // the loading event
	queued         bool
	ready          ecma.Ref // nil until a script asks for it
	isReady        bool     // that promise is resolved
}

// OfWorker returns the set of a worker.
func OfWorker(g *agent.Global, n *fetch.Network) *Set {
	return newSet(g, n, &font.Set{}, func(url string, done func(*network.Response)) {
		request := network.Request{URL: url, Quiet: true}
		n.Load(g, request, fetch.Initiator{Type: "css"}, func(r *network.Response, _ fetch.Timing) { done(r) })
	})
}

func newSet(g *agent.Global, n *fetch.Network, fonts *font.Set, get func(string, func(*network.Response))) *Set {
	s := &Set{Fonts: fonts, global: g, network: n, fetch: get}
	fonts.Wanted = s.want
	return s
}

// Show gives the set the realm of the scripts that use it, and returns it.
func (s *Set) Show(realm ecma.Realm) *Set {
	s.realm = realm
	return s
}

func (s *Set) want(wanted *font.Face) {
	for _, faces := range [...][]*Face{s.declared, s.added} {
		if i := slices.IndexFunc(faces, func(f *Face) bool { return &f.face == wanted }); i >= 0 {
			faces[i].start(true)
		}
	}
}

// Faces returns the faces of rules, and then those that scripts have added.
func (s *Set) Faces() []*Face {
	s.ReadRules()
	return s.shown(slices.Concat(s.declared, s.added))
}

// shown readies faces for a script.
func (s *Set) shown(faces []*Face) []*Face {
	for _, f := range faces {
		f.adopt(s.realm)
	}
	return faces
}

// Add adds a face. BROWSERS: that of a rule is ignored, where the standard throws.
//
// https://drafts.csswg.org/css-font-loading/#dom-fontfaceset-add
func (s *Set) Add(f *Face) {
	s.ReadRules()
	if f.rule == nil && !slices.Contains(f.sets, s) {
		s.added = append(s.added, f)
		s.published = append(s.published, &f.face)
		s.admit(f)
		s.changed()
	}
}

// Delete removes a face that a script has added, and reports whether it was there.
//
// https://drafts.csswg.org/css-font-loading/#dom-fontfaceset-delete
func (s *Set) Delete(f *Face) bool {
	i := slices.Index(s.added, f)
	if i < 0 {
		return false
	}
	s.added = slices.Delete(s.added, i, i+1)
	s.publish()
	s.dismiss(f)
	s.changed()
	return true
}

// Clear removes the faces that scripts have added.
func (s *Set) Clear() {
	former := s.added
	if len(former) == 0 {
		return
	}
	s.added = nil
	s.publish()
	for _, f := range former {
		s.dismiss(f)
	}
	s.changed()
}

func (s *Set) admit(f *Face) {
	f.sets = append(f.sets, s)
	f.retain()
	if f.Status == Loading {
		s.started(f)
	}
}

func (s *Set) dismiss(f *Face) {
	f.sets = slices.DeleteFunc(f.sets, func(other *Set) bool { return other == s })
	s.stopped(f)
	f.release()
}

// changed has all text measured anew.
func (s *Set) changed() {
	s.Fonts.SetFaces(s.published)
	if s.document != nil {
		s.document.view.FontsChanged()
	}
}

func (s *Set) publish() {
	s.published = sequences.Map(slices.Concat(s.declared, s.added), func(f *Face) *font.Face { return &f.face })
	s.Fonts.SetFaces(s.published)
}

// match returns the faces in which a value of the font shorthand would show a text.
//
// https://drafts.csswg.org/css-font-loading/#find-the-matching-font-faces
func (s *Set) match(shorthand, text string) ([]*Face, error) {
	const defaultSize = 10
	parsed := style.ParseFont(shorthand, defaultSize)
	if parsed == nil {
		return nil, dom.Errorf("SyntaxError", "Could not resolve '%s' as a font.", shorthand)
	}
	all := s.Faces()
	var matched []*Face
	for _, face := range s.Fonts.Candidates(parsed.FontDescription()) {
		i := slices.IndexFunc(all, func(f *Face) bool { return &f.face == face })
		if i >= 0 && slices.ContainsFunc([]rune(text), face.Covers) && !slices.Contains(matched, all[i]) {
			matched = append(matched, all[i])
		}
	}
	return matched, nil
}

// Check reports whether a text can be shown without waiting for a face.
//
// https://drafts.csswg.org/css-font-loading/#dom-fontfaceset-check
func (s *Set) Check(shorthand, text string) (bool, error) {
	faces, err := s.match(shorthand, text)
	return !slices.ContainsFunc(faces, func(f *Face) bool { return f.Status != Loaded }), err
}

// Load loads the faces of a text, and promises them.
//
// https://drafts.csswg.org/css-font-loading/#dom-fontfaceset-load
func (s *Set) Load(shorthand, text string) ecma.Promise {
	faces, err := s.match(shorthand, text)
	if err != nil {
		return ecma.Rejected(s.realm, err)
	}
	if len(faces) == 0 {
		return s.realm.Resolved([]ecma.Value{})
	}
	promise := s.realm.NewPromise()
	kept := s.realm.Keep(nil, promise)
	waiting := len(faces)
	var failure error
	settled := func(f *Face) {
		waiting--
		switch {
		case failure != nil:
		case f.err != nil:
			failure = f.err
			ecma.Take(kept).(ecma.Promise).Reject(failure)
		case waiting == 0:
			ecma.Take(kept).(ecma.Promise).Resolve(valuesOf(faces))
		}
		if waiting == 0 {
			releaseAll(faces)
		}
	}
	for _, f := range faces {
		f.retain()
	}
	for _, f := range faces {
		f.start(false)
		f.whenSettled(func() { settled(f) })
	}
	return promise
}

func valuesOf(faces []*Face) []ecma.Value {
	values := []ecma.Value{}
	for _, f := range faces {
		values = append(values, f)
	}
	return values
}

func releaseAll(faces []*Face) {
	for _, f := range faces {
		f.release()
	}
}

// Status returns "loading" or "loaded".
func (s *Set) Status() Status {
	if s.isLoading {
		return Loading
	}
	return Loaded
}

// Ready returns a promise for when the document has loaded and is laid out, and no face is loading.
//
// https://drafts.csswg.org/css-font-loading/#font-face-set-ready
func (s *Set) Ready() ecma.Promise {
	isSettled := func() bool { return !s.isLoading && (s.document == nil || s.document.isLoaded()) }
	if s.document != nil && isSettled() {
		s.document.layOut() // which may start a face
	}
	if s.ready == nil {
		s.ready = s.realm.Keep(s, s.realm.NewPromise())
		if isSettled() {
			s.resolveReady()
		}
	}
	return s.ready.Value().(ecma.Promise)
}

func (s *Set) resolveReady() {
	s.isReady = true
	s.ready.Value().(ecma.Promise).Resolve(s)
}

// https://drafts.csswg.org/css-font-loading/#switch-the-fontfaceset-to-loading
func (s *Set) started(f *Face) {
	s.loading = append(s.loading, f)
	if s.isLoading {
		return
	}
	s.isLoading = true
	s.owesEvent = true
	if s.isReady {
		s.isReady = false
		s.ready.Release()
		s.ready = nil
	}
	s.queueUpdate()
}

// finished takes note of a face that has loaded or failed.
func (s *Set) finished(f *Face) {
	f.retain()
	if f.Status == Loaded {
		s.loaded = append(s.loaded, f)
	} else {
		s.failed = append(s.failed, f)
	}
	s.stopped(f)
}

func (s *Set) stopped(f *Face) {
	if i := slices.Index(s.loading, f); i >= 0 {
		s.loading = slices.Delete(s.loading, i, i+1)
		if len(s.loading) == 0 {
			s.queueUpdate()
		}
	}
}

func (s *Set) queueUpdate() {
	if !s.queued {
		s.queued = true
		s.global.QueueTask(tasksources.FontLoading, "font events", s.update)
	}
}

// update fires the events that are due.
//
// https://drafts.csswg.org/css-font-loading/#switch-the-fontfaceset-to-loaded
func (s *Set) update() {
	s.queued = false
	if s.owesEvent {
		s.owesEvent = false
		s.fire("loading", nil)
	}
	if len(s.loading) == 0 && s.document != nil && s.realm != nil {
		s.document.layOut() // which may start a face
	}
	if len(s.loading) > 0 || s.owesEvent {
		return
	}
	if s.isLoading {
		loaded, failed := s.loaded, s.failed
		s.loaded = nil
		s.failed = nil
		s.isLoading = false
		s.fire("loadingdone", loaded)
		if len(failed) > 0 {
			s.fire("loadingerror", failed)
		}
		releaseAll(slices.Concat(loaded, failed))
	}
	if s.ready != nil && !s.isReady && !s.isLoading {
		s.realm.Run(s.resolveReady)
	}
}

// https://drafts.csswg.org/css-font-loading/#fire-a-font-load-event
func (s *Set) fire(kind string, faces []*Face) {
	if s.realm == nil {
		return // nobody can be listening
	}
	s.realm.Run(func() { s.shown(faces) })
	s.global.Fire(s, &dom.Event{
		Type:      kind,
		Interface: "FontFaceSetLoadEvent",
		Fields:    map[string]any{"fontfaces": valuesOf(faces)},
	})
}
