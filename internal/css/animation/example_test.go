package animation_test

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/css/animation"
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

func Example() {
	w := windowtest.New(agent.Options{FrameInterval: 10 * time.Millisecond})
	a := w.Agent
	view := w.View
	bar := w.Document.CreateElement("div")
	_ = w.Document.AppendChild(bar)

	effect := animation.NewEffect(bar, "")
	effect.Duration = 100
	effect.SetKeyframes([]animation.Keyframe{
		{Offset: 0, Declarations: style.ParseDeclarations("height: 100px")},
		{Offset: 1, Declarations: style.ParseDeclarations("height: 0px")},
	})
	shrink := w.Animations.New(effect, animation.TimelineOf(w.Document))
	_ = shrink.Play() // it starts with the frame at 10 ms
	a.Timers.SetTimeout(func() { fmt.Println("height", view.Measure(bar).Bounds().Height) }, 55*time.Millisecond)
	shrink.Finished.OnSettled = func() { fmt.Println("finished at", a.Now()) }
	_ = a.Run()
	// Output:
	// height 60
	// finished at 110ms
}
