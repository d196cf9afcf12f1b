package web

import (
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/abort"
	"github.com/loopsim/loopsim/internal/web/compression"
	"github.com/loopsim/loopsim/internal/web/ecma"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/streams"
)

// https://streams.spec.whatwg.org/
func declareStreams(s *webidl.Set) {
	declare(s, "ReadableStream", defineReadable)
	declare(s, "ReadableStreamDefaultReader", func(c class[*streams.Reader]) {
		defineReader(c, false)
		c.Method("read", func(r *streams.Reader, _ call) any { return r.Read() })
	}).Accepts = func(native any) bool { return !native.(*streams.Reader).BYOB() }
	declare(s, "ReadableStreamBYOBReader", func(c class[*streams.Reader]) {
		defineReader(c, true)
		c.Method("read", func(r *streams.Reader, a call) any {
			return r.ReadInto(c.r.viewOf(a.Arg(0)), int(a.Arg(1).Get("min").Float()))
		})
	}).Accepts = func(native any) bool { return native.(*streams.Reader).BYOB() }
	declare(s, "ReadableStreamDefaultController", func(c class[*streams.Controller]) {
		defineController(c)
		c.Action("close", func(s *streams.Controller, _ call) { c.r.Check(s.Close()) })
		c.Action("enqueue", func(s *streams.Controller, a call) { c.r.Check(s.Enqueue(a.Arg(0))) })
	})
	declare(s, "ReadableByteStreamController", defineByteController)
	declare(s, "ReadableStreamBYOBRequest", defineBYOBRequest)
	declare(s, "WritableStream", defineWritable)
	declare(s, "WritableStreamDefaultWriter", defineWriter)
	declare(s, "WritableStreamDefaultController", func(c class[*streams.WritableController]) {
		c.Get("signal", func(s *streams.WritableController) any { return c.r.signalOfSink(s) })
		c.Action("error", func(s *streams.WritableController, a call) { s.Error(a.Arg(0)) })
	})
	declare(s, "TransformStream", func(c class[*streams.Transform]) {
		c.Constructor(c.r.newTransform)
		defineSides(c)
	})
	declare(s, "TransformStreamDefaultController", func(c class[*streams.TransformController]) {
		defineController(c)
		c.Action("enqueue", func(s *streams.TransformController, a call) { c.r.Check(s.Enqueue(a.Arg(0))) })
		c.Action("terminate", func(s *streams.TransformController, _ call) { s.Terminate() })
	})
	declare(s, "CountQueuingStrategy", func(c class[*countStrategy]) {
		defineStrategy(c, 0, func(call) value { return c.r.rt.Number(1) })
	})
	declare(s, "ByteLengthQueuingStrategy", func(c class[*byteLengthStrategy]) {
		defineStrategy(c, 1, func(a call) value { return a.Arg(0).Get("byteLength") })
	})

	// https://compression.spec.whatwg.org/
	declare(s, "CompressionStream", func(c class[*compression.Compressor]) {
		c.Constructor(func(a call) *compression.Compressor {
			return must(compression.NewCompressor(c.r.ecma(), compression.Format(a.Arg(0).String())))(c.r)
		})
		defineSides(c)
	})
	declare(s, "DecompressionStream", func(c class[*compression.Decompressor]) {
		c.Constructor(func(a call) *compression.Decompressor {
			return must(compression.NewDecompressor(c.r.ecma(), compression.Format(a.Arg(0).String())))(c.r)
		})
		defineSides(c)
	})
}

// interfaceOfHolder names the interface of an object that a script can get without constructing it.
func interfaceOfHolder(h ecma.Holder) string {
	switch h := h.(type) {
	case fontFace:
		return "FontFace"
	case *streams.Readable:
		return "ReadableStream"
	case *streams.Reader:
		if h.BYOB() {
			return "ReadableStreamBYOBReader"
		}
		return "ReadableStreamDefaultReader"
	case *streams.Controller:
		return "ReadableStreamDefaultController"
	case *streams.ByteController:
		return "ReadableByteStreamController"
	case *streams.BYOBRequest:
		return "ReadableStreamBYOBRequest"
	case *streams.Writable:
		return "WritableStream"
	case *streams.Writer:
		return "WritableStreamDefaultWriter"
	case *streams.WritableController:
		return "WritableStreamDefaultController"
	case *streams.Transform:
		return "TransformStream"
	case *streams.TransformController:
		return "TransformStreamDefaultController"
	case viewTransition:
		return "ViewTransition"
	case *fetch.Request:
		return "Request"
	case *fetch.Response:
		return "Response"
	}
	return h.(platformObject).InterfaceName()
}

func defineReadable(c class[*streams.Readable]) {
	c.Constructor(c.r.newReadable)
	c.Get("locked", func(s *streams.Readable) any { return s.Locked() })
	c.Method("cancel", func(s *streams.Readable, a call) any { return s.Cancel(a.Arg(0)) })
	c.Method("getReader", func(s *streams.Readable, a call) any {
		return must(s.GetReader(!a.Arg(0).Get("mode").IsUndefined()))(c.r)
	})
	c.Method("pipeThrough", func(s *streams.Readable, a call) any {
		c.r.Check(s.PipeThrough(c.r.Native(a.Arg(0).Get("writable")).(*streams.Writable), c.r.pipeOptions(a.Arg(1))))
		return a.Arg(0).Get("readable")
	})
	c.Method("pipeTo", func(s *streams.Readable, a call) any {
		return must(s.PipeTo(c.r.Native(a.Arg(0)).(*streams.Writable), c.r.pipeOptions(a.Arg(1))))(c.r)
	})
	c.Method("tee", func(s *streams.Readable, _ call) any {
		first, second, err := s.Tee(false)
		c.r.Check(err)
		return []any{first, second}
	})
	defineStreamIterator(c)
	if c.r.process != nil { // BROWSERS: Chromium lacks it
		c.Static("from", func(a call) any { return streams.From(c.r.ecma(), c.r.asyncSequence(a.Arg(0))) })
	}
}

func (r *Realm) pipeOptions(v value) streams.PipeOptions {
	return streams.PipeOptions{
		PreventAbort:  v.Get("preventAbort").Bool(),
		PreventCancel: v.Get("preventCancel").Bool(),
		PreventClose:  v.Get("preventClose").Bool(),
		Signal:        r.optionalSignal(v.Get("signal")),
	}
}

// https://webidl.spec.whatwg.org/#js-asynchronous-iterable
func defineStreamIterator(c class[*streams.Readable]) {
	prototype := c.r.IteratorPrototype("ReadableStream AsyncIterator", c.r.rt.AsyncIteratorPrototype())
	define := func(name string, length int, steps func(*streams.Iterator, call) ecma.Promise) {
		prototype.Define(name, c.r.rt.Function(name, length, func(a call) value {
			if it, ok := c.r.Native(a.This).(*streams.Iterator); ok {
				return c.r.ToJS(steps(it, a))
			}
			return c.r.ToJS(ecma.Rejected(c.r.ecma(), c.r.rt.NewError("TypeError", "Illegal invocation")))
		}), engine.Plain)
	}
	define("next", 0, func(it *streams.Iterator, _ call) ecma.Promise { return it.Next() })
	define("return", 1, func(it *streams.Iterator, a call) ecma.Promise { return it.Return(a.Arg(0)) })

	values := c.r.rt.Function("values", 0, func(a call) value {
		stream := c.Self(a.This)
		options := c.r.ToIDL(a.Arg(0), idl.Named("ReadableStreamIteratorOptions"))
		it := must(stream.Values(options.Get("preventCancel").Bool()))(c.r)
		return c.r.attach(prototype, it).Value()
	})
	c.Prototype.Define("values", values, engine.Plain)
	c.Prototype.DefineKey(c.r.rt.Symbol("asyncIterator"), values, engine.Writable|engine.Configurable)
}

func defineReader(c class[*streams.Reader], byob bool) {
	c.Constructor(func(a call) *streams.Reader {
		return must(c.r.Native(a.Arg(0)).(*streams.Readable).GetReader(byob))(c.r)
	})
	c.Get("closed", func(r *streams.Reader) any { return r.Closed() })
	c.Method("cancel", func(r *streams.Reader, a call) any { return r.Cancel(a.Arg(0)) })
	c.Action("releaseLock", func(r *streams.Reader, _ call) { r.Release() })
}

type streamController interface {
	DesiredSize() (size float64, known bool)
	Error(reason ecma.Value)
}

func defineController[T streamController](c class[T]) {
	c.Get("desiredSize", func(s T) any { return numberOrNull(s.DesiredSize()) })
	c.Action("error", func(s T, a call) { s.Error(a.Arg(0)) })
}

func numberOrNull(number float64, known bool) any {
	if !known {
		return nil
	}
	return number
}

func defineByteController(c class[*streams.ByteController]) {
	defineController(c)
	c.Get("byobRequest", func(s *streams.ByteController) any {
		if request := s.Request(); request != nil {
			return request
		}
		return nil
	})
	c.Action("close", func(s *streams.ByteController, _ call) { c.r.Check(s.Close()) })
	c.Action("enqueue", func(s *streams.ByteController, a call) { c.r.Check(s.Enqueue(c.r.viewOf(a.Arg(0)))) })
}

func defineBYOBRequest(c class[*streams.BYOBRequest]) {
	c.Get("view", func(r *streams.BYOBRequest) any { return r.View() })
	c.Action("respond", func(r *streams.BYOBRequest, a call) { c.r.Check(r.Respond(int(a.Arg(0).Float()))) })
	c.Action("respondWithNewView", func(r *streams.BYOBRequest, a call) {
		c.r.Check(r.RespondWith(c.r.viewOf(a.Arg(0))))
	})
}

func defineWritable(c class[*streams.Writable]) {
	c.Constructor(c.r.newWritable)
	c.Get("locked", func(s *streams.Writable) any { return s.Locked() })
	c.Method("abort", func(s *streams.Writable, a call) any { return s.Abort(a.Arg(0)) })
	c.Method("close", func(s *streams.Writable, _ call) any { return s.Close() })
	c.Method("getWriter", func(s *streams.Writable, _ call) any { return must(s.GetWriter())(c.r) })
}

func defineWriter(c class[*streams.Writer]) {
	c.Constructor(func(a call) *streams.Writer {
		return must(c.r.Native(a.Arg(0)).(*streams.Writable).GetWriter())(c.r)
	})
	c.Get("closed", func(w *streams.Writer) any { return w.Closed() })
	c.Get("ready", func(w *streams.Writer) any { return w.Ready() })
	c.Get("desiredSize", func(w *streams.Writer) any {
		size, known, err := w.DesiredSize()
		c.r.Check(err)
		return numberOrNull(size, known)
	})
	c.Method("abort", func(w *streams.Writer, a call) any { return w.Abort(a.Arg(0)) })
	c.Method("close", func(w *streams.Writer, _ call) any { return w.Close() })
	c.Method("write", func(w *streams.Writer, a call) any { return w.Write(a.Arg(0)) })
	c.Action("releaseLock", func(w *streams.Writer, _ call) { w.Release() })
}

// signalOfSink returns the signal of a controller, which few sinks ask for.
func (r *Realm) signalOfSink(c *streams.WritableController) value {
	return counterpartOf(c).SlotOr("signal", func() value { return r.ToJS(&abort.Signal{}) })
}

// https://streams.spec.whatwg.org/#generictransformstream
func defineSides[T interface{ Sides() *streams.Transform }](c class[T]) {
	c.Get("readable", func(t T) any { return t.Sides().Readable })
	c.Get("writable", func(t T) any { return t.Sides().Writable })
}

type (
	countStrategy      float64
	byteLengthStrategy float64
)

// https://streams.spec.whatwg.org/#qs
func defineStrategy[T ~float64](c class[*T], length int, measure func(call) value) {
	c.Constructor(func(a call) *T { return new(T(a.Arg(0).Get("highWaterMark").Float())) })
	c.Get("highWaterMark", func(mark *T) any { return float64(*mark) })
	size := c.r.rt.Function("size", length, measure).Ref()
	c.Get("size", func(*T) any { return size })
}
