package trace_test

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/trace"
)

func ExampleLog() {
	var log trace.Log
	a := agent.New(agent.Options{Trace: log.Read})
	a.Timers.SetTimeout(func() { a.QueueMicrotask(func() { a.Charge(time.Millisecond) }) }, 4*time.Millisecond)
	_ = a.Run()
	for _, e := range log {
		fmt.Println(e.Time, e.Kind(), e.Data)
	}
	// Output:
	// 4ms task start {timer setTimeout 0 4ms}
	// 4ms callback {setTimeout 0 false}
	// 4ms microtask {queueMicrotask}
	// 5ms task end {timer setTimeout 4ms false 0s}
}
