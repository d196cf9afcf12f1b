package jank_test

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/mutation"
	"github.com/loopsim/loopsim/rendering/jank"
)

// A simulation with no JavaScript gets the same report as a page.
func ExampleRecorder() {
	var recorder jank.Recorder
	a := agent.New(agent.Options{FrameInterval: 10 * time.Millisecond, Trace: recorder.Read})

	// The frame that a long timer asks for comes late.
	a.Timers.SetTimeout(func() {
		a.Window.Rendering.RequestAnimationFrame(func(time.Duration) {})
		a.Charge(80 * time.Millisecond)
	}, 50*time.Millisecond)
	_ = a.Run()

	report := recorder.Report()
	fmt.Println(len(report.LongTasks), "long task blocks for", report.TotalBlocking)
	fmt.Println(report.Dropped, "frames dropped")
	// Output:
	// 1 long task blocks for 30ms
	// 7 frames dropped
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

// A DOM, an observer and a click, in Go alone.
func Example_click() {
	var recorder jank.Recorder
	a := agent.New(agent.Options{Profile: agent.Chromium(), Trace: recorder.Read})
	button := a.Window.Document.CreateElement("button")
	_ = a.Window.Document.AppendChild(button)

	observer := a.Mutations.NewObserver(func([]mutation.Record) { a.Charge(30 * time.Millisecond) })
	_ = observer.Observe(button, mutation.Options{Attributes: true})
	button.On("click", func(*dom.Event) {
		button.SetAttr("class", "saved")
		a.Charge(60 * time.Millisecond)
	})
	a.Window.Click(100*time.Millisecond, button)
	_ = a.Run()

	report := recorder.Report()
	worst, _ := report.INP()
	script := report.LongFrames[0].Scripts[0]
	fmt.Println("INP", worst.Latency(), script.Invoker, script.Duration, "of which microtasks", script.MicrotaskTime)
	// Output: INP 96ms BUTTON.onclick 90ms of which microtasks 30ms
}
