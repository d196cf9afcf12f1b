package web

import (
	"iter"
	"maps"
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// Interfaces returns the definitions of the web's interfaces, in a set that the caller may add to.
func Interfaces() *webidl.Set {
	s := &webidl.Set{}
	declareAbort(s)
	declareAnimations(s)
	declareBlobs(s)
	declareCanvas(s)
	declareClone(s)
	declareCollections(s)
	declareConnections(s)
	declareConsole(s)
	declareCookies(s)
	declareControls(s)
	declareCrypto(s)
	declareCSSOM(s)
	declareCustomElements(s)
	declareDataTransfer(s)
	declareEditing(s)
	declareDocuments(s)
	declareElements(s)
	declareEncoding(s)
	declareErrors(s)
	declareEventInterfaces(s)
	declareEvents(s)
	declareFetch(s)
	declareFocus(s)
	declareFonts(s)
	declareForms(s)
	declareFrames(s)
	declareGeometry(s)
	declareGlobal(s)
	declareHTMLElements(s)
	declareImages(s)
	declareIndexedDB(s)
	declareInlineStyle(s)
	declareInteractiveElements(s)
	declareInternals(s)
	declareLayoutObservers(s)
	declareLegacy(s)
	declareLocation(s)
	declareLocks(s)
	declareMarkup(s)
	declareMatrices(s)
	declareMessaging(s)
	declareMetadata(s)
	declareMutationObserver(s)
	declareNamedAccess(s)
	declareNavigation(s)
	declareNavigator(s)
	declareNodes(s)
	declarePerformance(s)
	declareRanges(s)
	declareScheduler(s)
	declareScreen(s)
	declareSelection(s)
	declareSelects(s)
	declareShadowTrees(s)
	declareStorage(s)
	declareStreams(s)
	declareUserActivation(s)
	declareSVG(s)
	declareTables(s)
	declareTimeline(s)
	declareTouches(s)
	declareTraversal(s)
	declareTrustedTypes(s)
	declareURL(s)
	declareValidation(s)
	declareViewTransitions(s)
	declareWindow(s)
	declareWorkers(s)
	declareXHR(s)
	declareXPath(s)
	return s
}

// A class defines the members of an interface whose objects stand for values of type T.
type class[T any] struct {
	// To embed the realm would have the compiler wrap each of its methods for each T, which takes minutes.
	r *Realm
	webidl.Class[T]
}

// declare declares an interface of the standards, whose objects stand for values of type T. members may be nil.
func declare[T any](s *webidl.Set, name string, members func(class[T])) *webidl.Definition {
	d := s.Declare(name)
	d.Holds = func(native any) bool {
		_, ok := native.(T)
		return ok
	}
	if members != nil {
		extend(s, name, members)
	}
	return d
}

// Complete defines the event handlers and the reflecting attributes that have no steps of their own.
func (p platform) Complete(i *webidl.Interface) {
	isElement := i.Inherits("Element")
	for m := range i.Remaining() {
		switch {
		case m.Is(idl.EventHandler):
			defineHandler(classOf[dom.Target](i), m, func(target dom.Target) dom.Target { return target })
		case isElement && m.Reflects != nil && m.Reflects.Manner != idl.ReflectSetter:
			reflect(classOf[node](i), m)
		}
	}
}

func classOf[T any](i *webidl.Interface) class[T] {
	return class[T]{i.Platform().(platform).Realm, webidl.Class[T]{Interface: i}}
}

// extend adds members to each of the interfaces named.
func extend[T any](s *webidl.Set, names string, members func(class[T])) {
	s.Extend(names, func(i *webidl.Interface) { members(classOf[T](i)) })
}

// slot defines a read-only attribute whose value the object keeps under the same name.
func (c class[T]) slot(name string) {
	c.Stored(name, func(_ T, o *engine.Object) any {
		v, _ := o.Slot(name)
		return v
	}, nil)
}

// install makes the global object an instance of an interface.
func (r *Realm) install(name string) {
	defer r.rt.Release(r.rt.Mark())
	r.InstallCommon()
	r.Install(name, r.scope)
	for _, hidden := range r.hiddenGlobals() {
		r.rt.Global().Delete(hidden)
	}
	r.watchGlobal()
}

// InstallCommon adds what every kind of global object has, apart from interfaces.
func (r *Realm) InstallCommon() {
	r.globalWrapper = &wrapper{object: r.rt.NewObject(r.rt.Null(), r.global)}
	r.globalWrapper.global = r.rt.Global().Ref()
	r.rt.SetGlobalObject(r.globalWrapper.object)
	r.global.Wrapper = r.globalWrapper
	r.installLanguage()
	r.installDate()
	r.installIntl()
}

// A sortedMap is a table whose order of definition shows in a script, so it must not be a Go map's.
type sortedMap[V any] map[string]V

func (m sortedMap[V]) all() iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		for _, key := range slices.Sorted(maps.Keys(m)) {
			if !yield(key, m[key]) {
				return
			}
		}
	}
}
