package web

import (
	"fmt"
	goruntime "runtime"
	"strings"
	"testing"
)

// Each script lets go of something that can still be heard from, or got at again.
var keptCases = []struct{ name, script, want string }{
	{"a request", `{
		const x = new XMLHttpRequest();
		x.onload = () => log("load");
		x.upload.onload = () => log("upload");
		x.open("POST", "a.txt");
		x.send("body");
	}`, "upload | load"},
	{"a reader", `{
		const r = new FileReader();
		r.onloadend = (e) => log(e.target.result);
		r.readAsText(new Blob(["read"]));
	}`, "read"},
	{"a pipe", `{
		const source = new ReadableStream({ start(c) { later(() => { c.enqueue("late"); c.close(); }); } });
		source.pipeThrough(new TextEncoderStream()).tee()[1].pipeThrough(new TextDecoderStream())
			.pipeTo(new WritableStream({ write: (chunk) => log(chunk) })).then(() => log("piped"));
	}`, "late | piped"},
	{"a pipe's signal", `
		new ReadableStream().pipeTo(new WritableStream(), { signal: AbortSignal.timeout(20) })
			.catch((e) => log(e.name))`, "TimeoutError"},
	{"a body's stream", `
		fetch("a.txt").then((r) => r.textStream().getReader().read()).then((chunk) => log(chunk.value));
		later(() => new Response(new Blob(["blob"]).stream()).text().then(log));`, "text | blob"},
	{"the signal of an idle body", `
		fetch("a.txt", { signal: AbortSignal.timeout(40) }).then((r) => r.body.getReader().closed)
			.catch((e) => log(e.name))`, "TimeoutError"},
	{"a chunk that is a promise", `
		new ReadableStream({ pull: (c) => later(() => c.enqueue(Promise.resolve())) && new Promise(() => {}) })
			.values().next().then((result) => log(result.value instanceof Promise))`, "true"},
	{"a transferred stream", `{
		const source = new ReadableStream({ pull(c) { later(() => c.error("late")); } }, { highWaterMark: 0 });
		structuredClone(source, { transfer: [source] }).getReader().read().catch(log);
	}`, "late"},
	{"a form's file", `
		const form = new FormData();
		form.append("a", Object.assign(new File([], "f"), { mark: "same" }));
		later(() => log(form.get("a").mark));`, "same"},
	{"a database's handles", `
		indexedDB.open("d").onupgradeneeded = ({ target: { result: db, transaction } }) => {
			db.createObjectStore("s").mark = "store";
			transaction.objectStore("s").put(0, 1);
			transaction.objectStore("s").openCursor().onsuccess = ({ target: { result: cursor } }) => {
				if (!cursor) return;
				log(cursor.source.mark);
				cursor.continue();
			};
			transaction.oncomplete = () => log("complete");
			db.onversionchange = (e) => { log("versionchange"); e.target.close(); };
			later(() => { indexedDB.deleteDatabase("d").onsuccess = () => log("deleted"); });
		};`, "store | complete | versionchange | deleted"},
	{"a lock", `
		navigator.locks.request("a", () => new Promise(later));
		navigator.locks.request("a", (lock) => lock.name).then(log);`, "a"},
	{"a timeout signal", `AbortSignal.timeout(20).onabort = (e) => log(e.target.reason.name)`, "TimeoutError"},
	{"a controller's signal", `
		const c = new AbortController();
		c.signal.onabort = () => log("abort");
		later(() => c.abort());`, "abort"},
	{"dependent signals", `
		const c = new AbortController();
		c.signal.onabort = () => log("source");
		AbortSignal.any([AbortSignal.any([c.signal])]).onabort = () => log("dependent");
		AbortSignal.any([AbortSignal.timeout(20)]).onabort = () => log("timeout");
		c.abort();`, "source | dependent | timeout"},
	{"a dependent that only has algorithms", `
		const c = new AbortController();
		const signal = () => ({ signal: AbortSignal.any([c.signal]), delay: 99 });
		addEventListener("x", () => log("not removed"), signal());
		scheduler.postTask(() => {}, signal()).catch(log);
		fetch("a.txt", signal()).catch(log);
		later(() => { c.abort("why"); dispatchEvent(new Event("x")); }, 2);`, "why | why"},
	{"the reason of a source", `
		const s = AbortSignal.any([AbortSignal.any([AbortSignal.abort({ why: 1 })])]);
		const q = new Request("a.txt", { signal: AbortSignal.abort("request") });
		later(() => log(s.reason.why, q.signal.reason));`, "1 request"},
	{"the reason for a body", `{
		let c = new AbortController();
		fetch("a.txt", { signal: c.signal }).then((response) => {
			c.abort("body");
			c = null;
			later(() => { response.text().catch(log); response = null; });
		});
	}`, "body"},
	{"an inherited signal", `{
		let c = new TaskController();
		scheduler.postTask(async () => {
			await new Promise(later);
			c.abort("inherited");
			c = null;
			await new Promise(later);
			scheduler.yield().catch(log);
		}, { signal: c.signal });
	}`, "inherited"},
	{"a priority's dependent", `
		const c = new TaskController();
		TaskSignal.any([], { priority: c.signal }).onprioritychange = () => log("changed");
		scheduler.postTask(() => log("follower"), { signal: TaskSignal.any([], { priority: c.signal }) });
		scheduler.postTask(() => log("plain"));
		c.setPriority("background");`, "changed | plain | follower"},
	{"an entangled port", `
		const port = (({ port1, port2 }) => (port1.onmessage = (e) => log(e.data), port2))(new MessageChannel());
		later(() => port.postMessage("late"));`, "late"},
	{"a port with a message", `{
		const { port1, port2 } = new MessageChannel();
		port1.onmessage = () => log(1);
		port1.addEventListener("message", () => log(2));
		port2.postMessage(0);
		port2.close();
	}`, "1 | 2"},
	{"a channel's port", `
		const channel = new MessageChannel();
		channel.port1.mark = "same";
		later(() => log(channel.port1.mark));`, "same"},
	{"a port whose peer moves", `
		const reply = "onmessage = (e) => setTimeout(() => e.ports[0].postMessage('there'), 99)";
		for (const target of [window, worker(reply)]) {
			const { port1, port2 } = new MessageChannel();
			port1.onmessage = (e) => log(e.data);
			target.postMessage(0, { transfer: [port2] });
		}
		onmessage = ({ ports }) => later(() => ports[0].postMessage("here"));`, "here | there"},
	{"a broadcast channel", `
		for (let i = 0; i < 9; i++) new BroadcastChannel("b").onmessage = i === 4 ? (e) => log(e.data) : null;
		later(() => new BroadcastChannel("b").postMessage("heard"));`, "heard"},
	{"a worker", `
		worker("setTimeout(() => { postMessage('last'); close(); }, 20)").onmessage = (e) => log(e.data);
		worker("setTimeout(() => { close(); throw 1; }, 60)").onerror = (e) => { e.preventDefault(); log("error"); };`,
		"last | error"},
	{"a media query, and the viewport", `
		const f = frame();
		f.contentWindow.matchMedia("(min-width: 400px)").onchange = (e) => log(e.matches);
		visualViewport.mark = "same";
		later(() => { f.style.width = "500px"; log(visualViewport.mark); });`, "same | true"},
	{"animations", `
		document.body.animate({ opacity: [0, 1] }, 20).onfinish = () => log("finish");
		document.body.animate({ opacity: [0, 1] }, 20).pause();
		document.getAnimations()[1].oncancel = () => log("cancel");
		later(() => document.getAnimations()[0].cancel(), 200);`, "finish | cancel"},
	{"an image", `Object.assign(new Image(), { src: "none.png", onerror: () => log("error") })`, "error"},
	{"the document of a node", `
		const p = new DOMParser().parseFromString("", "text/html").createElement("p");
		p.ownerDocument.mark = "same";
		later(() => log(p.ownerDocument.mark));`, "same"},
	{"the targets of an event and a list", `
		const e = new Event("x");
		Object.assign(new EventTarget(), { mark: "event" }).dispatchEvent(e);
		const list = ((div) => (div.innerHTML = "<p>", div.mark = "list", div.querySelectorAll("p")))(
			document.createElement("div"));
		later(() => log(e.target.mark, list[0].parentNode.mark));`, "event list"},
	{"observers", `
		const p = document.createElement("p");
		new MutationObserver(() => log("mutation")).observe(p, { attributes: true });
		new IntersectionObserver(([e]) => log(e.target.id, e.target.mark))
			.observe(Object.assign(document.createElement("p"), { id: "a", mark: "b" }));
		later(() => p.id = "x", 200);`, "a b | mutation"},
	{"entries", `
		new PerformanceObserver((list) => later(() => log(list.getEntries()[0].detail))).observe({ type: "mark" });
		performance.mark("a", { detail: "cleared" });
		performance.clearMarks();
		performance.measure("b", { start: 0, detail: "buffered" });
		later(() => log(performance.getEntriesByName("b")[0].detail), 99);`, "cleared | buffered"},
	{"a rejection that is handled late", `
		onunhandledrejection = (e) => e.preventDefault();
		onrejectionhandled = (e) => log(e.reason.why, e.promise === p);
		const p = Promise.reject({ why: "late" });
		later(() => p.catch(() => {}));`, "late true"},
	{"a removed frame's window", `
		const w = frame().contentWindow;
		w.document.body.mark = "same";
		w.eval("var own = [1]");
		w.frameElement.remove();
		later(() => log(w.document.body.mark, w.own instanceof w.Array,
			w.document.createElement("p") instanceof w.Node));`,
		"same true true"},
	{"a removed frame's node", `
		const p = frame().contentDocument.createElement("p");
		p.ownerDocument.body.mark = "same";
		p.addEventListener("x", () => log(p.ownerDocument.body.mark));
		document.querySelector("iframe").remove();
		later(() => p.dispatchEvent(new Event("x")));`, "same"},
	{"a node that has left its frame", `{
		const f = frame();
		document.body.appendChild(f.contentDocument.createElement("p")).onclick = () => log("click");
		f.remove();
		later(() => document.querySelector("p").click());
	}`, "click"},
	{"a record of a removed frame's node", `
		const observer = new MutationObserver(([record]) => log(record.removedNodes[0].mark));
		((f) => {
			f.contentDocument.body.mark = "same";
			observer.observe(f.contentDocument.documentElement, { childList: true });
			f.contentDocument.body.remove();
			f.remove();
		})(frame());
		log("removed");`, "removed | same"},
}

func TestWhatCanStillBeUsedIsKept(t *testing.T) {
	for _, test := range keptCases {
		t.Run(test.name, func(t *testing.T) {
			script := test.script + "\n; performance.now(); later(() => {}, 1)"
			lazy := open(t, script, 64<<20)
			eager := open(t, script, 64<<20)
			eager.collectsEagerly = true
			for _, p := range []*testPage{lazy, eager} {
				if got := p.run(); got != test.want {
					t.Errorf("eager is %v: got %q, want %q", p.collectsEagerly, got, test.want)
				}
			}
			if lazy.agent.Now() != eager.agent.Now() {
				t.Errorf("collections moved the end from %v to %v", lazy.agent.Now(), eager.agent.Now())
			}
		})
	}
}

// Each script makes something and drops it. The controller "lasting" outlives them all.
var droppedCases = []struct {
	name, script string
	midTask      bool // whether it is freed within a task too
}{
	{"signals", `const c = new AbortController(); c.signal.onabort = () => c`, true},
	{"aborted signals", `const c = new AbortController();
		AbortSignal.any([c.signal]).onabort = () => c; c.abort()`, true},
	{"dependents", `AbortSignal.any([lasting.signal]); TaskSignal.any([], { priority: lasting.signal })`, true},
	{"timeouts", `const s = AbortSignal.timeout(0); s.onabort = () => s`, false},
	{"listeners", `const t = new EventTarget(); t.addEventListener("x", () => t, { signal: lasting.signal })`, true},
	{"listeners of the window", `
		addEventListener("x", () => {}, { signal: lasting.signal, once: true });
		dispatchEvent(new Event("x"))`, true},
	{"tasks", `scheduler.postTask(() => {}, { signal: lasting.signal })`, false},
	{"requests", `new Request("a.txt", { signal: lasting.signal }).signal`, true},
	{"fetches", `fetch("a.txt", { signal: lasting.signal }).then((r) => r.text())`, false},
	{"XHRs", `const x = new XMLHttpRequest(); x.upload.onload = x.onload = () => x;
		x.open("GET", "a.txt"); x.send()`, false},
	{"readers", `const r = new FileReader(); r.onload = () => r; r.readAsText(new Blob(["x"]))`, false},
	{"streams", `const s = new ReadableStream({ pull: () => s }), r = s.getReader(); r.read().then(() => r)`, false},
	{"pipes", `const t = new TransformStream({ flush: () => t }); t.readable.pipeTo(t.writable)`, false},
	{"piped bodies", `const { signal } = lasting;
		fetch("a.txt", { signal }).then((r) => r.body.pipeTo(new WritableStream(), { signal }))`, false},
	{"bodies read whole", `fetch("a.txt", { signal: lasting.signal }).then((r) => r.body && r.text())`, false},
	{"unread bodies", `fetch("a.txt").then((r) => r.clone().body)`, false},
	{"transferred streams", `const s = new Response("a").body; structuredClone(s, { transfer: [s] }).cancel()`, false},
	{"forms", `const f = new FormData(); f.append("a", new Blob()); f.get("a").form = f`, true},
	{"transactions", `
		const r = indexedDB.open("d");
		r.onupgradeneeded = () => r.result.createObjectStore("s");
		r.onsuccess = () => {
			const store = r.result.transaction("s", "readwrite").objectStore("s");
			store.put([], 1);
			store.openCursor().onsuccess = (e) => e.target.result.value.push(store);
			r.result.close();
		}`, false},
	{"locks", `navigator.locks.request("a", { signal: lasting.signal }, async (lock) => lock)`, false},
	{"ports", `const c = new MessageChannel(); c.port1.onmessage = c.port2.onmessage = () => c`, true},
	{"used ports", `const c = new MessageChannel(); c.port1.onmessage = () => c; c.port2.postMessage(1)`, false},
	{"broadcast channels", `new BroadcastChannel("a"); new BroadcastChannel("b" + Math.random()).close()`, true},
	{"media queries", `matchMedia("print")`, true},
	{"animations", `const a = document.body.animate({ opacity: 0 }, 1); a.onfinish = () => a`, false},
	{"nodes", `const p = document.createElement("p"); p.list = p.querySelectorAll("*"); p.e = new Event("x");
		p.dispatchEvent(p.e); new MutationObserver(() => p).observe(p, { childList: true })`, false},
	{"marks", `performance.mark("a", { detail: [] }); performance.clearMarks()`, true},
	{"rejections", `Promise.reject(new Error())`, false},
	{"untouched frames", `frame().remove()`, false},
	{"frames", `const f = frame(); f.contentWindow.document.body.onclick = () => f; f.remove()`, true},
	{"busy frames", `
		const f = frame();
		f.contentWindow.lasting = lasting;
		f.contentWindow.eval("(" + (() => {
			const { signal } = lasting;
			setInterval(() => {}, 9);
			requestAnimationFrame(() => {});
			addEventListener("x", () => {}, { signal });
			fetch("/a.txt", { signal });
			scheduler.postTask(() => {}, { signal, delay: 9 });
			AbortSignal.timeout(9).onabort = new BroadcastChannel("c").onmessage =
				matchMedia("print").onchange = () => {};
			new MutationObserver(() => {}).observe(parent.document.head, { childList: true });
			new ResizeObserver(() => {}).observe(document.body);
			document.body.animate({ opacity: 0 }, 99);
			new Image().src = "/a.txt";
		}) + ")()");
		f.remove()`, true},
	{"frames that fail", `
		const f = frame();
		f.contentWindow.eval("Promise.reject(1)");
		f.remove()`, false},
	{"frames that load", `
		const f = frame();
		f.onload = () => f.remove();
		f.srcdoc = "<script>onmessage = () => {}<\/script>"`, false},
}

func repeating(script string) string {
	return `const lasting = new TaskController();
		onunhandledrejection = (e) => e.preventDefault();
		function repeat(times) { while (times--) { ` + script + ` } }`
}

// settle repeats the page's script, and returns what is left of the engine's objects and of Go's.
func (p *testPage) settle(times int) (wrappers, heap, goHeap int) {
	p.global.QueueTask(0, "repeat", func() {
		if _, err := p.Eval("repeat", fmt.Sprintf("repeat(%d)", times)); err != nil {
			p.tb.Fatal(err)
		}
	})
	if lines := p.run(); lines != "" {
		p.tb.Fatal(lines)
	}
	p.collect(false, usage{heap: -p.MemoryLimit})
	p.engine.Collect(nil, nil)
	goruntime.GC()
	var stats goruntime.MemStats
	goruntime.ReadMemStats(&stats)
	return len(p.kept.wrappers), p.engine.HeapSize(), int(stats.HeapObjects)
}

func TestWhatIsDroppedIsFreed(t *testing.T) {
	const batch, batches = 100, 2
	for _, test := range droppedCases {
		t.Run(test.name, func(t *testing.T) {
			p := open(t, repeating(test.script), 256<<20)
			p.run()
			p.settle(batch)
			wrappers, heap, goHeap := p.settle(batch)
			for range batches - 1 {
				p.settle(batch)
			}
			wrappersAfter, heapAfter, goHeapAfter := p.settle(batch)
			// A leak would be at least one object, of at least 64 bytes, for each time.
			const times = batch * batches
			if wrappersAfter > wrappers || heapAfter-heap >= 32*times || goHeapAfter-goHeap >= times {
				t.Errorf("%d times left %d wrappers, %d bytes and %d objects of Go's",
					times, wrappersAfter-wrappers, heapAfter-heap, goHeapAfter-goHeap)
			}
		})
	}
}

func TestOneTaskCanDropMoreThanTheLimit(t *testing.T) {
	for _, test := range droppedCases {
		if !test.midTask {
			continue
		}
		t.Run(test.name, func(t *testing.T) {
			times := 20_000
			if strings.Contains(test.name, "frames") {
				times = 100
			}
			if lines := open(t, repeating(test.script)+fmt.Sprintf("; repeat(%d)", times), 8<<20).run(); lines != "" {
				t.Error(lines)
			}
		})
	}
}

func BenchmarkDropAMillion(b *testing.B) {
	for _, test := range droppedCases {
		if test.name != "signals" && test.name != "ports" && test.name != "untouched frames" {
			continue
		}
		b.Run(test.name, func(b *testing.B) {
			for b.Loop() {
				const million = "; for (let i = 0; i < 1000; i++) later(() => repeat(1000), i)"
				p := open(b, repeating(test.script)+million, 64<<20)
				p.run()
				b.ReportMetric(float64(p.engine.HeapSize()), "heap-bytes")
			}
		})
	}
}
