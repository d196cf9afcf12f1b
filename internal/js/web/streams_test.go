package web

import "testing"

// The order of microtasks is checked against recordings, in package wpt. These scripts fight the streams.
func TestStreamsSurviveHostileScripts(t *testing.T) {
	for _, test := range []struct{ name, script, want string }{
		{"a species that makes no promise", `
			Promise.prototype.constructor = { [Symbol.species]: function (start) { start(() => {}, () => {}); } };
			const s = new ReadableStream({ pull: (c) => c.enqueue(1), cancel: () => log("cancel") });
			s.pipeTo(new WritableStream({ write() { throw 0; } })).catch(() => {});
			new Response().textStream();`, "cancel"},
		{"a getter of then that takes the next request", `
			let c, request;
			const reader = new ReadableStream({ type: "bytes", autoAllocateChunkSize: 1, start: (x) => { c = x; } })
				.getReader();
			reader.read();
			reader.read();
			Object.defineProperty(Object.prototype, "then", { get() { request ??= c.byobRequest; } });
			c.enqueue(new Uint8Array(1));
			c.enqueue(new Uint8Array(1));
			try { request.respond(1); } catch (e) { log(e.name); }`, "TypeError"},
		{"a buffer that shrinks", `
			const buffer = new ArrayBuffer(8, { maxByteLength: 8 }), view = new DataView(buffer, 0, 8);
			buffer.resize(0);
			new ReadableStream({ type: "bytes" }).getReader({ mode: "byob" }).read(view).catch((e) => log(e.name));`,
			"TypeError"},
		{"a buffer that cannot be had", `
			new ReadableStream({ type: "bytes", autoAllocateChunkSize: 2 ** 52 }).getReader().read()
				.catch((e) => log(e.name));`, "RangeError"},
		{"a strategy that never returns", `
			let c;
			new ReadableStream({ start: (x) => { c = x; } }, { size: () => c.enqueue(0) });
			try { c.enqueue(0); } catch (e) { log(e.name); }`, "RangeError"},
		{"a long chain of tees", `
			let s = new ReadableStream({ type: "bytes", pull: (c) => c.enqueue(new Uint8Array([7])) });
			for (let i = 0; i < 3000; i++) s = s.tee()[0];
			s.getReader().read().then((chunk) => log(chunk.value[0]));`, "7"},
		{"the stream of a removed frame", `
			const f = frame(), { ReadableStream, Response } = f.contentWindow;
			const s = new ReadableStream(), body = new Response("a");
			f.remove();
			s.pipeTo(new WritableStream());
			body.clone().text();
			body.body.tee();
			log(s.locked);`, "true"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := open(t, test.script, 64<<20).run(); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
