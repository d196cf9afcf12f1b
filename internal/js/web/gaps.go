package web

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
)

// missing lists, by interface, what browsers have and the model lacks. A page
// that looks for one of these may take a path that it never would in a browser.
var missing = map[string][]string{
	"Window": strings.Fields(
		`WebTransport RTCPeerConnection indexedDB caches cookieStore WebAssembly
		SharedWorker createImageBitmap WebGLRenderingContext WebGL2RenderingContext Audio AudioContext MediaSource
		Notification navigation FontFace
		ScrollTimeline ViewTimeline`,
	),
	"Document": strings.Fields(
		"startViewTransition evaluate execCommand caretPositionFromPoint caretRangeFromPoint",
	),
	"Navigator":         strings.Fields("serviceWorker locks gpu"),
	"Crypto":            {"subtle"},
	"HTMLMediaElement":  strings.Fields("play load canPlayType currentTime duration readyState"),
	"HTMLCanvasElement": {"toBlob", "transferControlToOffscreen"},
}

func (r *Realm) noteIfMissing(interfaceName, member string) {
	if slices.Contains(missing[interfaceName], member) {
		name := strings.TrimPrefix(interfaceName+"."+member, "Window.")
		r.loop.Gap("api:"+name, "the page looked for "+name+", which is not modelled")
	}
}

// An incomplete is a prototype that sees the look-ups that it cannot answer. The members stay absent, so feature tests
// work.
type incomplete struct {
	r    *Realm
	name string
}

func (incomplete) Keys(value) []string { return nil }

func (p incomplete) Property(_ value, key engine.Key) (value, engine.Flags, bool) {
	p.r.noteIfMissing(p.name, key.String())
	return value{}, 0, false
}

func (r *Realm) newPrototype(name string) value {
	if missing[name] == nil || name == "Window" { // its named properties see them
		return r.rt.Object()
	}
	return r.rt.NewExotic(r.rt.Object().Prototype(), nil, incomplete{r, name}).Value()
}

// NotModelled raises the gap of a member that exists, but has no steps for what a script did.
func (p platform) NotModelled(verb, member string) {
	p.loop.Gap("api:"+member, "the page "+verb+" "+member+", which is not modelled")
}
