package animation_test

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/css/animation"
	"github.com/loopsim/loopsim/internal/css/layout"
	"github.com/loopsim/loopsim/internal/css/style"
)

func Example() {
	a := agent.New(agent.Options{FrameInterval: 10 * time.Millisecond})
	view := layout.NewView(a, style.Viewport{Width: 800, Height: 600})
	timeline := animation.NewTimeline(a, view)
	bar := a.Document.CreateElement("div")
	_ = a.Document.AppendChild(bar)

	shrink := timeline.New(&animation.Effect{
		Target: bar, Timing: animation.Timing{Duration: 100, Iterations: 1},
		Keyframes: []animation.Keyframe{
			{Offset: 0, Declarations: style.ParseDeclarations("height: 100px")},
			{Offset: 1, Declarations: style.ParseDeclarations("height: 0px")},
		},
	})
	_ = shrink.Play() // it starts with the frame at 10 ms
	a.Timers.SetTimeout(func() { fmt.Println("height", view.Measure(bar).Bounds().Height) }, 55*time.Millisecond)
	shrink.Finished.OnSettled = func() { fmt.Println("finished at", a.Now()) }
	_ = a.Run()
	// Output:
	// height 60
	// finished at 110ms
}
