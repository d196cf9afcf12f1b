package jank_test

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
	"github.com/loopsim/loopsim/rendering/jank"
)

// A simulation with no JavaScript gets the same report as a page.
func ExampleRecorder() {
	var recorder jank.Recorder
	w := windowtest.New(agent.Options{FrameInterval: 10 * time.Millisecond, Trace: recorder.Read})
	a := w.Agent
	button := w.Document.CreateElement("button")
	_ = w.Document.AppendChild(button)

	// The click arrives 30 ms before a long timer ends, and its handler is slow too.
	a.Timers.SetTimeout(func() { a.Charge(80 * time.Millisecond) }, 50*time.Millisecond)
	button.On("click", func(*dom.Event) { a.Charge(102 * time.Millisecond) })
	user := w.User
	user.Do(input.Action{At: 100 * time.Millisecond, Verb: input.Click, Selector: "button"})
	user.Start()
	_ = a.Run()

	report := recorder.Report()
	worst, _ := report.INP()
	fmt.Println(len(report.LongTasks), "long tasks block for", report.TotalBlocking)
	fmt.Println(report.Dropped, "frames dropped")
	fmt.Println("INP", worst.Latency(), "from", worst.InputDelay, "+", worst.Processing, "+", worst.Presentation)
	// Output:
	// 2 long tasks block for 82ms
	// 9 frames dropped
	// INP 136ms from 30ms + 102ms + 0s
}

func ExampleReport_INP() {
	var report jank.Report
	for i := range 100 {
		duration := time.Duration(8*(i+1)) * time.Millisecond
		report.Interactions = append(report.Interactions, jank.Interaction{Duration: duration})
	}
	worst, _ := report.INP() // of 100 interactions, the slowest two are ignored
	fmt.Println(worst.Latency())
	// Output: 784ms
}
