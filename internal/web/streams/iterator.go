package streams

import "github.com/loopsim/loopsim/internal/web/ecma"

// An Iterator reads a stream for a for await loop.
//
// https://streams.spec.whatwg.org/#rs-asynciterator
type Iterator struct {
	ecma.Object

	reader        *Reader
	preventCancel bool
	finished      bool
	ongoing       ecma.Slot[promise] // what the latest call returned, until a read has been answered
}

// Values locks the stream to a new iterator. Unless prevented, leaving that early cancels the stream.
func (s *Readable) Values(preventCancel bool) (*Iterator, error) {
	reader, err := s.GetReader(false)
	if err != nil {
		return nil, err
	}
	it := &Iterator{reader: reader, preventCancel: preventCancel}
	s.Realm.Adopt(it)
	it.Keep(reader)
	return it, nil
}

// inTurn runs steps once the call before has been answered.
func (it *Iterator) inTurn(steps func() promise) promise {
	var p promise
	if it.ongoing.Filled() {
		react := func(value) (value, error) { return steps(), nil }
		p = it.ongoing.Get().Then(it, react, react)
	} else {
		p = steps()
	}
	it.ongoing.Set(it, p)
	return p
}

// Next returns a promise for an [ecma.Result] with the next chunk.
//
// https://webidl.spec.whatwg.org/#js-asynchronous-iterator-prototype-object
func (it *Iterator) Next() ecma.Promise { return it.inTurn(it.next) }

func (it *Iterator) next() promise {
	if it.finished || !it.reader.stream.Filled() {
		return it.Realm.Resolved(ecma.Result{Done: true})
	}
	read := &iteration{iterator: it}
	it.Realm.Adopt(read)
	answer := it.Realm.NewPromise()
	read.Keep(it)
	read.answer.Set(read, answer)
	it.reader.read(read)
	return answer.Then(read, func(value) (value, error) {
		it.ongoing.Clear()
		it.finished = it.finished || read.done
		return ecma.Result{Value: read.chunk.Take(), Done: read.done}, nil
	}, func(reason value) (value, error) {
		it.ongoing.Clear()
		it.finished = true
		return nil, ecma.Thrown{Value: reason}
	})
}

// An iteration is one read of an iterator.
//
// https://streams.spec.whatwg.org/#rs-asynciterator-prototype-next
type iteration struct {
	ecma.Object
	iterator *Iterator
	answer   ecma.Slot[promise]
	chunk    ecma.Slot[value]
	done     bool
}

// BROWSERS: the answer is not resolved with the chunk, so one that is a promise stays one.
func (r *iteration) chunkSteps(chunk value) {
	r.chunk.Set(r, chunk)
	r.answer.Take().Resolve(nil)
}

func (r *iteration) closeSteps(value) {
	r.iterator.reader.Release()
	r.done = true
	r.answer.Take().Resolve(nil)
}

func (r *iteration) errorSteps(reason value) {
	r.iterator.reader.Release()
	r.answer.Take().Reject(reason)
}

// Return ends the iteration, and returns a promise for an [ecma.Result] with v.
//
// https://streams.spec.whatwg.org/#rs-asynciterator-prototype-return
func (it *Iterator) Return(v ecma.Value) ecma.Promise {
	kept := it.Keep(v)
	return it.inTurn(func() promise { return it.finish(kept.Value()) }).Then(it, func(value) (value, error) {
		return ecma.Result{Value: ecma.Take(kept), Done: true}, nil
	}, nil)
}

func (it *Iterator) finish(reason value) promise {
	wasOver := it.finished || !it.reader.stream.Filled()
	it.finished = true
	defer it.reader.Release()
	if wasOver || it.preventCancel {
		return it.Realm.Resolved(nil)
	}
	cancelled := it.Realm.NewPromise() // BROWSERS: the standard returns the inner promise, which is quicker
	cancelled.Resolve(it.reader.Cancel(reason))
	return cancelled
}
