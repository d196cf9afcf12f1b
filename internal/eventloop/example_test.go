package eventloop_test

import (
	"fmt"

	"github.com/loopsim/loopsim/internal/eventloop"
)

// Microtasks run when the stack of callbacks empties, and not before.
func ExampleLoop_Call() {
	var loop eventloop.Loop
	loop.Call(func() {
		loop.Call(func() { loop.QueueMicrotask(func() { fmt.Println("microtask") }) })
		fmt.Println("the inner callback has returned")
	})
	// Output:
	// the inner callback has returned
	// microtask
}
