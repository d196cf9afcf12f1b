package browser

import (
	"bytes"
	"cmp"
	"sync"
)

// An event is a command of the Input domain.
type event struct {
	method string
	params object
}

// dispatch sends events that arrive together, as a click's do in the model. The browser answers each when the page has
// handled it, so to wait for that would let frames and timers come between them.
func (t *Tab) dispatch(events ...event) error {
	failures := make([]error, len(events))
	var calls sync.WaitGroup
	for i, e := range events {
		lower(t.written)
		answered := make(chan struct{})
		calls.Go(func() {
			defer close(answered)
			failures[i] = t.send(e.method, e.params)
		})
		select {
		case <-t.written:
		case <-answered:
		}
	}
	calls.Wait()
	return cmp.Or(failures...)
}

// noteWritten reads the library's log of messages, which is its only sign that a command has left and so has its
// place in the order.
func (t *Tab) noteWritten(format string, args ...any) {
	if format != "-> %s" {
		return
	}
	if message, _ := args[0].([]byte); bytes.Contains(message, []byte(`"Input.dispatch`)) {
		raise(t.written)
	}
}

// raise and lower use a channel with room for one value as a flag.
func raise(flag chan struct{}) {
	select {
	case flag <- struct{}{}:
	default:
	}
}

func lower(flag chan struct{}) {
	select {
	case <-flag:
	default:
	}
}
