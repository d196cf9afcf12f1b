package scheduler_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/web/scheduler"
)

func Example() {
	a := agent.New(agent.Options{})
	s := scheduler.New(a.Global)
	signal := s.NewSignal(scheduler.Background)
	s.PostTask(func() { fmt.Println("user-visible") }, nil, scheduler.Options{})
	s.PostTask(func() { fmt.Println("raised while it waited") }, nil, scheduler.Options{Priority: signal})
	_ = signal.SetPriority(a.Global.Host(), scheduler.UserBlocking)
	_ = a.Run()
	// Output:
	// raised while it waited
	// user-visible
}
