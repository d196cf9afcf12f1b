package ecma

// Buffers is the part of a [Realm] that deals with ArrayBuffers.
type Buffers interface {
	// NewBuffer returns a buffer of zeros.
	NewBuffer(size int) (Value, error)
	// Bytes returns the memory of a buffer, which is good until a script runs, and whether it still has any.
	Bytes(buffer Value) (data []byte, attached bool)
	// Transfer detaches a buffer, and returns a new one with its memory.
	//
	// https://streams.spec.whatwg.org/#transfer-array-buffer
	Transfer(buffer Value) (Value, error)
	// ViewOf returns what a buffer source shows.
	ViewOf(v Value) (View, bool)
	// Reserve tells the memory limit of bytes that the model is about to keep, or to work through.
	Reserve(bytes int)
}

// A View is a typed array or a DataView, or the whole of a buffer.
type View struct {
	Buffer         Value
	Offset, Length int // in bytes
	Type           ViewType
}

// A ViewType is the constructor of a view. The zero value is Uint8Array.
type ViewType struct {
	Name string
	// Shift is the binary logarithm of the size of an element.
	Shift int
}

// ElementSize returns the bytes in one element.
func (t ViewType) ElementSize() int { return 1 << t.Shift }

// Bytes returns the memory that the view shows, which is good until a script runs.
func (v View) Bytes(realm Buffers) []byte {
	all, _ := realm.Bytes(v.Buffer)
	return all[min(v.Offset, len(all)):min(v.Offset+v.Length, len(all))]
}

// NewBytes returns a Uint8Array with a copy of data, which may be the memory of another buffer.
func NewBytes(realm Buffers, data []byte) (View, error) {
	buffer, err := realm.NewBuffer(len(data))
	if err != nil {
		return View{}, err
	}
	view := View{Buffer: buffer, Length: len(data)}
	copy(view.Bytes(realm), data)
	return view, nil
}
