package loopsim_test

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/agent/node"
	"github.com/loopsim/loopsim/tasksources"
	"github.com/loopsim/loopsim/trace"
)

const memoryPrelude = `const body = document.body, text = 'x'.repeat(100_000), kept = [];
	const make = () => document.createElement('p'), add = () => body.appendChild(make());
	const everyTask = (step) => setInterval(step, 1);
	const observe = (options) => new MutationObserver(() => {}).observe(body, options);
`

var smallMemory = loopsim.Options{Limits: loopsim.Limits{Memory: 16 << 20}}

// tinyMemory is quicker to fill, and still leaves room for a page that lets go of what it makes.
var tinyMemory = loopsim.Options{Limits: loopsim.Limits{Memory: 8 << 20}}

func TestTheMemoryLimitCoversWhatGoHolds(t *testing.T) {
	for name, script := range map[string]string{
		"nodes":           `for (;;) body.insertAdjacentHTML('beforeend', '<p>x</p>'.repeat(100))`,
		"nodes in tasks":  `everyTask(() => body.insertAdjacentHTML('beforeend', '<p>x</p>'.repeat(500)))`,
		"detached nodes":  `for (;;) kept[kept.push(make()) - 1].innerHTML = '<b></b>'.repeat(1000)`,
		"cloning":         `for (;;) body.append(body.cloneNode(true))`,
		"cloned text":     `for (const p = add(), _ = p.append(text); ; ) p.append(p.cloneNode(true))`,
		"innerHTML":       `for (add(); ; ) body.innerHTML += body.innerHTML`,
		"one parse":       `body.innerHTML = '<p>'.repeat(1e6)`,
		"text":            `for (;;) body.append(text)`,
		"appended data":   `for (const node = new Text(); ; ) node.appendData(text.repeat(10))`,
		"one call":        `body.append(...Array(50_000).fill(text))`,
		"attributes":      `for (let i = 0; ; i++) body.setAttribute('a' + i, text)`,
		"inline style":    `for (let i = 0; ; i++) add().style.setProperty('--a', text + i)`,
		"records":         `for (let i = 0; i < 500; i++) observe({ attributes: true }); for (;;) body.id = 1`,
		"old values":      `observe({ attributeOldValue: true }); for (;;) body.title = text`,
		"timers":          `for (const f = () => {}; ; ) setTimeout(f, 1e6)`,
		"microtasks":      `for (const f = () => {}; ; ) queueMicrotask(f)`,
		"listeners":       `for (let i = 0; ; i++) addEventListener(text + i, add)`,
		"window messages": `for (;;) postMessage(text)`,
		"empty messages":  `for (;;) postMessage(0)`,
		"port messages":   `for (const { port1 } = new MessageChannel(); ; ) port1.postMessage(new ArrayBuffer(1e5))`,
		"locks":           `for (;;) navigator.locks.request(text, add)`,
		"stored records": `indexedDB.open('d').onupgradeneeded = ({ target: { result: db } }) => {
			db.createObjectStore('s', { autoIncrement: true });
			everyTask(() => db.transaction('s', 'readwrite').objectStore('s').put(text)) }`,
		"broadcasts": `new BroadcastChannel('a');
			for (const b = new BroadcastChannel('a'); ; ) b.postMessage(text)`,
		"one clone":     `structuredClone(Array(50_000).fill(text))`,
		"blobs":         `for (;;) kept.push(new Blob([text]))`,
		"one blob":      `new Blob(Array(50_000).fill(new Blob([text])))`,
		"object URLs":   `for (;;) URL.createObjectURL(new Blob([text]))`,
		"form data":     `for (const form = new FormData(); ; ) form.append('a', text)`,
		"stream queues": `new ReadableStream({ start(c) { for (;;) c.enqueue(0); } })`,
		"one body":      `new Response(new ReadableStream({ pull: (c) => c.enqueue(new Uint8Array(1e5)) })).text()`,
		"tees":          `for (let s = new ReadableStream(); ; ) s = s.tee()[0]`,
		"animations":    `for (;;) body.animate({ opacity: [0, 1] }, 1e9)`,
		"frames":        `for (;;) body.appendChild(document.createElement('iframe')).contentWindow.Array`,
		"undo history": `const field = body.appendChild(document.createElement('textarea'));
			for (field.focus(); ; field.select()) document.execCommand('insertText', false, text)`,
		"marks":       `for (;;) performance.mark(text)`,
		"console":     `for (;;) console.log(text)`,
		"in a worker": `new Worker('data:text/javascript,for (;;) postMessage("x".repeat(1e5))'); for (;;);`,
	} {
		t.Run(name, func(t *testing.T) { wantOutOfMemory(t, memoryPrelude+script, tinyMemory) })
	}
}

// wantOutOfMemory checks that two runs of a script are stopped at the same time.
func wantOutOfMemory(t *testing.T, script string, options loopsim.Options) {
	t.Helper()
	var stops []time.Duration
	for range 2 {
		page := loadScript(t, script, options)
		err := page.Run(time.Minute)
		limit, ok := errors.AsType[*core.LimitError](err)
		if !ok || !strings.Contains(limit.Reason(), "memory") {
			t.Fatal(err, page.Errors())
		}
		stops = append(stops, page.Now())
		page.Close()
	}
	if stops[0] != stops[1] {
		t.Errorf("two runs were stopped at %v", stops)
	}
}

func TestAnswersOnTheirWayCountAsMemory(t *testing.T) {
	options := smallMemory
	options.Intercept = func(request network.Request) *network.Response {
		if !strings.HasSuffix(request.URL, "/echo") {
			return nil
		}
		echo := func(m network.Message) []network.Message { return []network.Message{m} }
		return &network.Response{Status: 101, Reply: echo}
	}
	const script = `const socket = new WebSocket('/echo');
		socket.onopen = () => { for (let i = 0; i < 400; i++) socket.send(text); }`
	wantOutOfMemory(t, memoryPrelude+script, options)
}

func TestMemoryThatWasLetGoDoesNotCount(t *testing.T) {
	for name, step := range map[string]string{
		"replaced nodes":     `body.innerHTML = '<p>x</p>'.repeat(300)`,
		"dropped trees":      `make().innerHTML = '<p>x</p>'.repeat(300)`,
		"replaced text":      `body.textContent = body.title = text`,
		"delivered messages": `postMessage(text)`,
		"unheard messages": `{ const { port1, port2 } = new MessageChannel(); port2.close();
			port1.postMessage(text) }`,
		"unheard broadcasts": `(kept[0] ??= new BroadcastChannel('a')).postMessage(text)`,
		"blobs":              `new Blob([text])`,
		"storage":            `localStorage.a = text`,
	} {
		t.Run(name, func(t *testing.T) {
			page := loadScript(t, memoryPrelude+"everyTask(() => {"+step+"})", tinyMemory)
			if err := page.Run(750 * time.Millisecond); err != nil || len(page.Errors()) > 0 {
				t.Error(err, page.Errors())
			}
		})
	}
}

// Each of these takes few steps, and little memory and virtual time, for the real time that it takes.
func TestRunawaysOfThePlatformStopAtALimit(t *testing.T) {
	const (
		toil     = "one task gave the platform the work of over 1000000 steps"
		editable = `body.contentEditable = true; body.focus();`
	)
	options := loopsim.Options{Limits: loopsim.Limits{Steps: 1_000_000}}
	options.Intercept = func(request network.Request) *network.Response {
		size, err := strconv.Atoi(path.Base(request.URL))
		if err != nil {
			return nil
		}
		chunk := network.Message{Data: make([]byte, size)}
		return &network.Response{
			Status: 200,
			Header: network.Header{"content-type": {"text/event-stream"}},
			Next:   func() (network.Message, bool) { return chunk, true },
		}
	}
	for name, c := range map[string]struct{ script, want string }{
		"frames": {`for (const f = document.createElement('iframe'); ; ) body.appendChild(f).contentWindow`, toil},
		"a pipe": {`new ReadableStream({ pull: (c) => c.enqueue(0) }).pipeTo(new WritableStream())`, toil},
		"compression": {`new ReadableStream({ pull: (c) => c.enqueue(new Uint8Array(1e5)) })
			.pipeThrough(new CompressionStream('gzip')).pipeTo(new WritableStream())`, toil},
		"indexes": {`indexedDB.open('d').onupgradeneeded = ({ target: { result: db } }) => {
			for (let s = db.createObjectStore('s'), i = 0; ; i++) s.createIndex(i, 'a') }`, toil},
		"sockets":      {`for (;;) new WebSocket('/a').close()`, toil},
		"workers":      {`for (;;) new Worker('data:text/javascript,').terminate()`, toil},
		"navigations":  {`for (const f = body.appendChild(document.createElement('iframe')); ; ) f.srcdoc = 1`, toil},
		"cookies":      {`for (let i = 0; ; i++) document.cookie = i + '=1'`, toil},
		"history":      {`for (;;) history.pushState(0, '', '#a')`, toil},
		"fonts":        {`for (;;) document.fonts.add(new FontFace('a', 'url(a)'))`, toil},
		"ranges":       {`for (;;) kept.push(new Range(), add())`, toil},
		"layouts":      {`for (;;) add().append(body.offsetTop)`, toil},
		"typing":       {editable + `for (;;) document.execCommand('insertText', false, 'a')`, toil},
		"one edit":     {editable + `document.execCommand('insertText', false, 'a\n'.repeat(1e6))`, toil},
		"small chunks": {`fetch('/1').then((r) => r.text())`, "over 20000 messages with no time between them"},
		"one event":    {`new EventSource('/1000000')`, "one event of an EventSource is over 64 MiB"},
	} {
		t.Run(name, func(t *testing.T) { wantLimit(t, memoryPrelude+c.script, options, c.want) })
	}
}

// wantLimit checks that a script is stopped for a reason, and that what it printed before is kept.
func wantLimit(t *testing.T, script string, options loopsim.Options, reason string) {
	t.Helper()
	page := loadScript(t, "console.log('started');"+script, options)
	err := page.Run(time.Minute)
	if limit, ok := errors.AsType[*core.LimitError](err); !ok || !strings.Contains(limit.Reason(), reason) {
		t.Error(err, page.Errors())
	}
	if !slices.Equal(page.Console(), []string{"started"}) {
		t.Error(page.Console())
	}
}

// Telling all 3,000 ranges of each change would pass the limit.
func TestDroppedRangesAreNotKeptUpToDate(t *testing.T) {
	page := loadScript(t, `for (let i = 0; i < 3000; i++) {
			const range = new Range();
			range.cycle = range;
			document.body.append('a');
		}`, loopsim.Options{Limits: loopsim.Limits{Steps: 4_000_000}})
	if err := page.Run(time.Second); err != nil {
		t.Error(err)
	}
}

func TestAnOverflowIsNamedWhileTheStackIsFull(t *testing.T) {
	page := loadScript(t, `const frame = document.createElement('iframe');
		frame.onload = () => document.body.append(frame);
		document.body.append(frame)`, loopsim.Options{})
	err := page.Run(time.Minute)
	if got := fmt.Sprint(page.Errors()); err != nil || !strings.Contains(got, "RangeError: Maximum call stack size") {
		t.Error(err, got)
	}
}

// runAndCancel ends a page's context shortly after the page has printed its first line.
func runAndCancel(t *testing.T, script string, prepare func(*loopsim.Page)) (*loopsim.Page, error) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	files := fstest.MapFS{"page.js": {Data: []byte(script)}}
	page, err := loopsim.Load(ctx, files, "page.js", loopsim.Options{Trace: func(e trace.Event) {
		if _, ok := e.Output(); ok {
			time.AfterFunc(20*time.Millisecond, cancel)
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(page.Close)
	prepare(page)
	return page, page.Run(time.Hour)
}

// Left alone, each of these runs for minutes or more. Those with holes are the contract test of Runtime.Interrupt.
func TestARunawayBuiltInStopsWithTheContext(t *testing.T) {
	for name, script := range map[string]string{
		"backtracking":   `/(a+)+b/.test('a'.repeat(60))`,
		"join of holes":  `new Array(2 ** 32 - 1).join('')`,
		"sort of holes":  `new Array(2 ** 32 - 1).sort()`,
		"search":         `Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)`,
		"reverse":        `for (;;) try { Array.prototype.reverse.call({ length: 2 ** 53 - 1 }) } catch {}`,
		"slow built-ins": `for (const text = 'x'.repeat(1e6); ; ) text.toUpperCase()`,
		"in a worker":    `new Worker('data:text/javascript,[].includes.call({ length: 2 ** 53 - 1 }, 1)')`,
	} {
		t.Run(name, func(t *testing.T) {
			_, err := runAndCancel(t, "console.log('started');"+script, func(*loopsim.Page) {})
			if !errors.Is(err, context.Canceled) || errors.Is(err, loopsim.ErrAbandoned) {
				t.Error(err)
			}
		})
	}
}

func TestAPageThatCannotBeStoppedIsAbandoned(t *testing.T) {
	release := make(chan struct{})
	freed := make(chan struct{})
	page, err := runAndCancel(t, `console.log('started'); throw new Error('kept')`, func(page *loopsim.Page) {
		page.Agent().Timers.SetTimeout(func() { <-release }, 100*time.Millisecond)
		page.Agent().Loop.AfterExit(func() { close(freed) })
	})
	if !errors.Is(err, context.Canceled) || !errors.Is(err, loopsim.ErrAbandoned) {
		t.Fatal(err)
	}
	page.Close()
	if page.Step() || page.Now() < 100*time.Millisecond || len(page.Errors()) != 1 || page.Document().Body() != nil {
		t.Error(page.Now(), page.Errors())
	}
	later := []error{page.Run(time.Second), page.Eval("1", nil), page.NextFrame(time.Second), page.Input("1s press a")}
	if slices.ContainsFunc(later, func(err error) bool { return !errors.Is(err, loopsim.ErrAbandoned) }) {
		t.Error(later)
	}
	close(release)
	<-freed
}

func TestACallbacksPanicReachesTheCaller(t *testing.T) {
	page := loadScript(t, "", loopsim.Options{})
	page.Agent().QueueTask(tasksources.Networking, "panic", func() { panic("mine") })
	defer func() {
		if got := recover(); got != "mine" {
			t.Errorf("recovered %v", got)
		}
	}()
	_ = page.Run(time.Second)
}

func TestNodeLetsGoOfRejectionsThatItHasAnnounced(t *testing.T) {
	options := smallMemory
	options.Node = node.Node24()
	page := loadScript(t, `process.on('unhandledRejection', () => {});
		const next = (left) => {
			Promise.reject('x'.repeat(100_000) + left);
			left > 0 ? setImmediate(next, left - 1) : console.log('done');
		};
		next(500);`, options)
	if err := page.Run(time.Minute); err != nil || !slices.Equal(page.Console(), []string{"done"}) {
		t.Error(err, page.Console())
	}
}

func TestElementsThatNestTooDeeplyAreNotRendered(t *testing.T) {
	var gaps, lines []string
	options := loopsim.Options{Trace: func(e trace.Event) {
		if line, ok := e.Output(); ok {
			lines = append(lines, line)
		}
		if gap, ok := e.Data.(trace.Gap); ok {
			gaps = append(gaps, gap.Name)
		}
	}}
	page := loadScript(t, `const inner = document.createElement('div');
		inner.style.height = '10px';
		let outer = inner;
		for (let i = 0; i < 5000; i++) {
			const around = document.createElement('div');
			around.append(outer);
			outer = around;
		}
		document.body.append(outer);
		console.log(inner.offsetHeight, getComputedStyle(inner).display);
		document.body.append(inner.parentNode);
		console.log(inner.offsetHeight);`, options)
	if err := page.Run(time.Second); err != nil || !slices.Equal(lines, []string{"0 block", "10"}) {
		t.Error(err, lines, page.Errors())
	}
	if !slices.Contains(gaps, "css:depth") {
		t.Error(gaps)
	}
}
