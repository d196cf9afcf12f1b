package rendering_test

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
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
	a.Window.Rendering.RequestAnimationFrame(func(time.Duration) {
		a.Charge(25 * time.Millisecond)
		a.Window.Rendering.RequestAnimationFrame(func(time.Duration) {})
	})
	_ = a.Run()
	// Output:
	// frame 10ms
	// frame skipped 20ms
	// frame 30ms
}

// Each step runs for every document before the next, so a frame's callback that its parent's asks for is in time.
func Example_documents() {
	a := agent.New(agent.Options{FrameInterval: 10 * time.Millisecond})
	parent := a.Window.Rendering
	child := a.Window.NewFrame(trace.Document{Frame: "IFRAME"}, nil).Rendering
	parent.RequestAnimationFrame(func(time.Duration) {
		parent.RequestAnimationFrame(func(t time.Duration) { fmt.Println("parent", t) })
		child.RequestAnimationFrame(func(t time.Duration) { fmt.Println("child", t) })
	})
	_ = a.Run()
	// Output:
	// child 10ms
	// parent 20ms
}
