package style

import "sync"

// A recent remembers what has lately been worked out from declarations, since pages ask about the same few values.
type recent[V any] struct {
	mutex sync.Mutex
	known map[Declaration]V
}

func (r *recent[V]) of(name, text string, compute func(name, text string) V) V {
	const maxKnown, maxText = 1 << 13, 1 << 10
	key := Declaration{Property: name, Value: text}
	r.mutex.Lock()
	value, known := r.known[key]
	r.mutex.Unlock()
	if known {
		return value
	}
	value = compute(name, text)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.known == nil || len(r.known) == maxKnown {
		r.known = map[Declaration]V{}
	}
	if len(text) <= maxText {
		r.known[key] = value
	}
	return value
}
