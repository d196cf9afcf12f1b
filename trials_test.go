package loopsim_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/surface"
	"github.com/loopsim/loopsim/trace"
)

// A witness keeps the names of a page's gaps, and its console lines.
type witness struct{ gaps, lines []string }

func (w *witness) read(e trace.Event) {
	switch data := e.Data.(type) {
	case trace.Gap:
		w.gaps = append(w.gaps, data.Name)
	case trace.Console:
		w.lines = append(w.lines, data.Text)
	}
}

func watched(t *testing.T, script string, options loopsim.Options) (*loopsim.Page, *witness) {
	t.Helper()
	w := &witness{}
	options.Trace = w.read
	return load(t, "<button>b</button><script>"+script+"</script>", options), w
}

func TestAMissingAPIIsAGapOnlyIfThePageWouldUseIt(t *testing.T) {
	const looks = `'usb' in navigator; typeof RTCPeerConnection; window.Gamepad; document.body.requestPointerLock;`
	for script, want := range map[string]string{
		``: "",
		`if (window.MediaRecorder) MediaRecorder.prototype.start = () => {}`:   "",
		`if (window.VideoFrame) console.assert(!({} instanceof VideoFrame))`:   "",
		`if (window.AudioContext) (class extends AudioContext {})`:             "",
		`var toolbar = 1; viewport = 2; console.log(toolbar, viewport)`:        "",
		`setInterval(() => console.log(navigator.gpu && 0 || Date.now()))`:     "",
		`navigator.serviceWorker?.register('worker.js')`:                       "api:Navigator.serviceWorker",
		`try { new AudioContext() } catch {}`:                                  "api:AudioContext",
		`if (window.WebAssembly) setTimeout(() => WebAssembly.compile(), 500)`: "api:WebAssembly",
		`document.createElement('video').playbackRate = 2`:                     "api:HTMLMediaElement.playbackRate",
		`if (Atomics.waitAsync) Atomics.waitAsync()`:                           "api:Atomics.waitAsync",
		`onclick = () => navigator.hid?.getDevices()`:                          "api:Navigator.hid",
		`new Worker('data:text/javascript,navigator.gpu?.requestAdapter()')`:   "api:WorkerNavigator.gpu",

		`navigator.xr?.requestSession(); setTimeout(() => self.caches?.keys())`: "api:Navigator.xr api:caches",

		`console.log(window.hasOwnProperty('XRSession') ? 'immersive' : 'flat')`: "api:XRSession",
		`if (window.Sensor) for (const t = Date.now(); Date.now() < t + 50;);`:   "api:Sensor",
	} {
		page, w := watched(t, looks+script, loopsim.Options{})
		expect(t, nil, page.Input("100ms click button"))
		expect(t, nil, page.Run(time.Second))
		if got := strings.Join(w.gaps, " "); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestATrialFollowsAPageThatIsStepped(t *testing.T) {
	page, w := watched(t, `const found = navigator.usb`, loopsim.Options{})
	for page.Step() {
	}
	expect(t, nil, page.RunUntil(time.Second))
	expect(t, 0, len(w.gaps))
	expect(t, nil, page.Eval(`found?.getDevices(), 0`, nil))
	expect(t, []string{"api:Navigator.usb"}, w.gaps)
}

func TestATrialDoesNotCallTheProgram(t *testing.T) {
	asked := 0
	answer := func(network.Request) *network.Response {
		asked++
		rest := network.Message{Delay: time.Millisecond, Data: []byte("b")}
		return &network.Response{Status: 200, Body: []byte("us"), Next: network.Sequence(rest)}
	}
	script := `'hid' in navigator; fetch('name').then((r) => r.text()).then((name) => navigator[name]?.getDevices())`
	page, w := watched(t, script, loopsim.Options{Intercept: answer})
	expect(t, nil, page.Run(time.Second))
	expect(t, []any{1, []string{"api:Navigator.usb"}}, []any{asked, w.gaps})
}

func TestWithoutATrialEachLookIsAGap(t *testing.T) {
	page, w := watched(t, `navigator.usb`, loopsim.Options{})
	page.Agent()
	expect(t, nil, page.Run(time.Second))
	expect(t, []string{"api:Navigator.usb"}, w.gaps)
}

// walk looks for each path. It prints those that are absent from something that is present, and the attributes of the
// global object and what they lead to whose values are not of Chromium's interface, and so would hide what they lack.
const walk = `(entries) => {
	const style = self.document?.body.style;
	const roots = { TypedArray: Object.getPrototypeOf(Int8Array), CSSStyleDeclaration: { prototype: style } };
	const instances = { Event: new Event(''), Location: location, Document: self.document, Navigator: navigator,
		Performance: performance, Crypto: crypto, Screen: self.screen, HTMLElement: self.document?.body };
	for (const [path, name, type] of entries) {
		const keys = path.split('.');
		const key = keys.pop();
		const instance = keys[1] === 'prototype' && instances[keys[0]];
		const holder = instance || keys.reduce((o, key, i) => (i === 0 && roots[key]) || o?.[key], self);
		if (!holder || path === 'TypedArray') continue;
		if (!(key in holder)) console.log(name);
		else if (type && (instance || holder === self) && holder[key]?.constructor === Object) {
			console.log('a plain object for ' + name);
		}
	}
}`

func TestNothingOfChromiumsIsAbsentWithoutAGap(t *testing.T) {
	for scope, start := range map[idl.Exposure]string{
		idl.InWindow: "(0, eval)(%s)",
		idl.InWorker: "new Worker(URL.createObjectURL(new Blob([%s])))",
	} {
		var entries [][3]string
		for e := range surface.All() {
			if e.Exposed&scope != 0 {
				entries = append(entries, [3]string{e.Path, e.Name(), e.ValueInterface()})
			}
		}
		list, _ := json.Marshal(entries)
		script, _ := json.Marshal("(" + walk + ")(" + string(list) + ")")
		page, w := watched(t, fmt.Sprintf(start, script), loopsim.Options{OneRun: true})
		expect(t, nil, page.Run(time.Minute))
		expect(t, 0, len(page.Errors()))
		if !slices.Contains(w.lines, "WebAssembly") {
			t.Errorf("scope %d: the walk found only %v", scope, w.lines)
		}
		for _, name := range w.lines {
			if !slices.Contains(w.gaps, "api:"+name) {
				t.Errorf("scope %d: no gap for %s", scope, name)
			}
		}
	}
}
