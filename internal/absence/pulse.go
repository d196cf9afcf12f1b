package absence

import "context"

type pulseKey struct{}

// WithPulse returns a context whose pages call pulse at each task of a trial. The trace has no sign of those, and a
// watchdog would take them all for one task.
func WithPulse(ctx context.Context, pulse func()) context.Context {
	return context.WithValue(ctx, pulseKey{}, pulse)
}

// Pulse calls the function that was given to [WithPulse], if any.
func Pulse(ctx context.Context) {
	if pulse, ok := ctx.Value(pulseKey{}).(func()); ok {
		pulse()
	}
}
