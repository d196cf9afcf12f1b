package explore_test

import (
	"context"
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
)

func ExampleSearch() {
	report := explore.Search(context.Background(), func(chooser core.Chooser) (order string) {
		a := agent.New(agent.Options{Chooser: chooser})
		a.Timers.SetTimeout(func() { order += "timer " }, 0)
		a.Window.Rendering.RequestAnimationFrame(func(time.Duration) { order += "frame " })
		_ = a.Run()
		return order
	}, explore.Options{})

	for _, outcome := range report.Outcomes {
		fmt.Println(outcome.Value + "under " + outcome.Schedule)
	}
	fmt.Println("complete:", report.Complete)
	// Output:
	// timer frame under default
	// frame timer under v2-rendering1
	// complete: true
}

// This code hopes that a frame has come after 20 ms. A skipped frame breaks it.
func ExampleCheck() {
	err := explore.Check(context.Background(), func(chooser core.Chooser) (err error) {
		a := agent.New(agent.Options{Chooser: chooser})
		measured := false
		a.Window.Rendering.RequestAnimationFrame(func(time.Duration) { measured = true })
		a.Timers.SetTimeout(func() {
			if !measured {
				err = fmt.Errorf("nothing was measured by %v", a.Now())
			}
		}, 20*time.Millisecond)
		_ = a.Run()
		return err
	}, explore.Options{})

	fmt.Println(err)
	// Output: schedule v2-timer1: nothing was measured by 20ms
}
