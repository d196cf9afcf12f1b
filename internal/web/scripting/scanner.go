package scripting

import (
	"strings"

	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/history"
)

// maxScanned bounds the responses that wait for their elements.
const maxScanned = 256

// scan is the preload scanner. When the parser first stops, it asks for what the rest of the markup will need.
//
// https://html.spec.whatwg.org/multipage/parsing.html#speculative-fetch
func (l *Loader) scan() {
	if l.hasScanned {
		return
	}
	l.hasScanned = true
	d := l.window.Document
	base := history.BaseURL(d)
	hasBase := history.BaseElement(d, "href") != nil
	for e := range l.parser.Ahead() {
		if e.Is("base") && e.HasAttr("href") && !hasBase {
			hasBase = true
			base, _ = fetch.Resolve(base, e.Attr("href"))
		}
		ref, by := l.foreseenRequest(e)
		url, _ := fetch.Resolve(base, ref)
		if strings.TrimSpace(ref) != "" && strings.HasPrefix(url, "http") && !l.hasAskedFor(url) {
			l.scanned[url] = l.network.LoadEarly(l.window.Global, network.Request{URL: url, Quiet: true}, by)
		}
		if len(l.scanned) >= maxScanned {
			return
		}
	}
}

// foreseenRequest returns the URL, as it is written, that an element will ask for once it is parsed, or "".
func (l *Loader) foreseenRequest(e *dom.Node) (ref string, by fetch.Initiator) {
	switch {
	case e.Is("img") && !isLazy(e):
		return selectSource(e, l.Viewport()).ref, fetch.Initiator{Type: "img"}
	case e.Is("link"):
		if wanted := l.writtenLink(e); wanted.rel == "modulepreload" {
			return wanted.url, fetch.Initiator{Type: "script"}
		} else if wanted.rel != "prefetch" {
			return wanted.url, fetch.Initiator{Type: "link"}
		}
	case e.Is("script") && !l.NoScripts && (kindOf(e) == "module" || kindOf(e) == "classic" && wanted(e)):
		return e.Attr("src"), fetch.Initiator{Type: "script"}
	}
	return "", by
}

func (l *Loader) hasAskedFor(url string) bool {
	for _, destination := range preloadDestinations {
		if l.preloads[preloadKey{url, destination}] != nil {
			return true
		}
	}
	if l.parser.Paused && l.unscanned[url] {
		return true
	}
	return l.scanned[url] != nil || l.images.byURL[url] != nil || l.Modules.known[moduleKey{url: url}] != nil
}

// load fetches a resource, unless the scanner has already asked for it.
func (l *Loader) load(request network.Request, by fetch.Initiator, done func(*network.Response)) (cancel func()) {
	if !l.hasScanned && l.readyState == "loading" {
		l.unscanned[request.URL] = true
	}
	early := l.scanned[request.URL]
	if early == nil || l.window.Discarded() {
		return l.network.Load(l.window.Global, request, by, func(r *network.Response, _ fetch.Timing) { done(r) })
	}
	delete(l.scanned, request.URL)
	return early.Claim(request.Quiet, by, done)
}
