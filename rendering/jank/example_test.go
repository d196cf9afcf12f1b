package jank_test

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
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
