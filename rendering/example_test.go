package rendering_test

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/rendering"
	"github.com/loopsim/loopsim/trace"
)

// A frame that takes 25 ms on a 100 Hz display costs the next opportunity.
func Example() {
	a := agent.New(agent.Options{FrameInterval: 10 * time.Millisecond, Trace: func(e trace.Event) {
		switch data := e.Data.(type) {
		case trace.Frame:
			fmt.Println("frame", data.Timestamp)
		case trace.FrameSkipped:
			fmt.Println("frame skipped", data.Timestamp)
		}
	}})
	a.Rendering.RequestAnimationFrame(func(time.Duration) {
		a.Charge(25 * time.Millisecond)
		a.Rendering.RequestAnimationFrame(func(time.Duration) {})
	})
	_ = a.Run()
	// Output:
	// frame 10ms
	// frame skipped 20ms
	// frame 30ms
}

func ExampleRenderer_On() {
	a := agent.New(agent.Options{})
	a.Rendering.On(rendering.Layout, func(time.Duration) { fmt.Println("layout") })
	a.Rendering.On(rendering.Scroll, func(time.Duration) { fmt.Println("scroll events") })
	a.Rendering.RequestAnimationFrame(func(time.Duration) { fmt.Println("animation frame") })
	a.Rendering.CancelAnimationFrame(a.Rendering.RequestAnimationFrame(func(time.Duration) { fmt.Println("never") }))
	_ = a.Run()
	// Output:
	// scroll events
	// animation frame
	// layout
}
