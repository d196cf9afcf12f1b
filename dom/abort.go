package dom

import "slices"

// An AbortSignal tells operations to stop. The zero value is not aborted.
//
// https://dom.spec.whatwg.org/#interface-AbortSignal
type AbortSignal struct {
	EventTarget

	reason              any
	algorithms          []func()
	sources, dependents []*AbortSignal
	dependent           bool
	owner               Target
}

// Signal returns s. A type that embeds an AbortSignal is one, through this method.
func (s *AbortSignal) Signal() *AbortSignal { return s }

// SetOwner makes t, which embeds s, the target of the abort event.
func (s *AbortSignal) SetOwner(t Target) { s.owner = t }

// Reason returns why the signal was aborted, or nil if it was not.
func (s *AbortSignal) Reason() any { return s.reason }

// OnAbort runs algorithm when the signal is aborted, before any listener.
func (s *AbortSignal) OnAbort(algorithm func()) { s.algorithms = append(s.algorithms, algorithm) }

// Abort aborts the signal and those that follow it. The reason must not be nil.
//
// https://dom.spec.whatwg.org/#abortsignal-signal-abort
func (s *AbortSignal) Abort(host Host, reason any) {
	if s.reason != nil {
		return
	}
	// All are marked before any listener runs.
	aborting := slices.DeleteFunc(append([]*AbortSignal{s}, s.dependents...), func(d *AbortSignal) bool {
		return d.reason != nil
	})
	for _, signal := range aborting {
		signal.reason = reason
	}
	for _, signal := range aborting {
		for _, algorithm := range signal.algorithms {
			algorithm()
		}
		signal.algorithms = nil
		signal.dependents = nil
		if signal.owner == nil {
			signal.owner = signal
		}
		Fire(host, signal.owner, &Event{Type: "abort"})
	}
}

// Follow makes a new signal abort when any of the others does.
//
// https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
func (s *AbortSignal) Follow(signals ...*AbortSignal) {
	s.dependent = true
	for _, signal := range signals {
		s.reason = signal.reason
		if s.reason != nil {
			return
		}
	}
	for _, signal := range signals {
		sources := []*AbortSignal{signal}
		if signal.dependent {
			sources = signal.sources
		}
		for _, source := range sources {
			if !slices.Contains(s.sources, source) {
				s.sources = append(s.sources, source)
				source.dependents = append(source.dependents, s)
			}
		}
	}
}
