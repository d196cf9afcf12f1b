package scripting

import (
	"slices"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/web/csp"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/tasksources"
)

// https://html.spec.whatwg.org/multipage/links.html#link-type-modulepreload
func (l *Loader) preloadModule(wanted link, integrity string, done func(ok bool)) {
	moduleTypes := map[string]string{"": "", "script": "", "worker": "", "json": "json", "style": "css"}
	moduleType, known := moduleTypes[wanted.as]
	if !known {
		l.window.QueueTask(tasksources.Networking, "modulepreload error", func() { done(false) })
		return
	}
	m := l.Modules.fetchSingle(moduleKey{wanted.url, moduleType}, integrity)
	l.Modules.afterFetching(m, func() { done(m.failure == nil) })
}

// A preload is a response that was asked for ahead of its use.
//
// https://html.spec.whatwg.org/multipage/links.html#preload-entry
type preload struct {
	response *network.Response // nil until it has come
	consumer func(*network.Response)
}

type preloadKey struct{ url, destination string }

// offerToScripts is for a preload whose destination is fetch, which must then go on to load the URL.
func (l *Loader) offerToScripts(url string) {
	if l.scanned[url] == nil {
		request := network.Request{URL: url, Quiet: true}
		l.scanned[url] = l.network.LoadEarly(l.window.Global, request, fetch.Initiator{Type: "link"})
	}
	l.scanned[url].Offer()
}

// https://html.spec.whatwg.org/multipage/links.html#preload
func (l *Loader) preload(wanted link, integrity string, done func(ok bool)) {
	entry := &preload{}
	key := preloadKey{wanted.url, wanted.as}
	if slices.Contains([]string{"font", "image", "script", "style"}, wanted.as) {
		l.preloads[key] = entry
	}
	request := network.Request{URL: wanted.url, Quiet: true}
	by := fetch.Initiator{Type: "link"}
	l.load(request, by, func(response *network.Response) {
		entry.response = response
		if response.Failure() != nil && l.preloads[key] == entry {
			delete(l.preloads, key) // so that its use asks again, and the failure is reported
		}
		done(checked(response, integrity).Failure() == nil)
		if entry.consumer != nil {
			entry.consumer(response)
		}
	})
}

// FetchFont passes a font's file to done in a later task. It delays the load event.
func (l *Loader) FetchFont(url string, done func(*network.Response)) {
	loaded := l.DelayLoad()
	l.request("font", network.Request{URL: url, Quiet: true}, fetch.Initiator{Type: "css"}, func(r *network.Response) {
		if r.Err == nil {
			csp.Check(l.window.Global, csp.Use{Kind: csp.Font, URL: url})
		}
		done(fetch.Shared(l.window.Global, r, l.Modules.origin, false))
		loaded()
	})
}

// request fetches a script, a style sheet, an image or a font, unless a preload has already asked for it.
//
// https://html.spec.whatwg.org/multipage/links.html#consume-a-preloaded-resource
func (l *Loader) request(
	destination string, request network.Request, by fetch.Initiator, done func(*network.Response),
) (cancel func()) {
	key := preloadKey{request.URL, destination}
	entry := l.preloads[key]
	delete(l.preloads, key)
	switch {
	case entry == nil:
		return l.load(request, by, done)
	case entry.response == nil:
		entry.consumer = done
		return func() { entry.consumer = nil }
	}
	cancelled := false
	l.window.Queue(tasksources.Networking, tasksources.Task{
		Name:      "preloaded " + fetch.Short(request.URL),
		Unordered: true,
		Cancelled: &cancelled,
		Run:       func() { done(entry.response) },
	})
	return func() { cancelled = true }
}
