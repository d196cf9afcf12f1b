package messaging_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/messaging"
)

func Example() {
	a := agent.New(agent.Options{})
	sender, receiver := messaging.NewChannel(a.Global, a.Global)
	receiver.On("message", func(e *dom.Event) { fmt.Println("got", e.Fields["data"]) })
	sender.Post(func(*agent.Global) *dom.Event {
		return &dom.Event{Type: "message", Fields: map[string]any{"data": "hello"}}
	})
	_ = a.Run()
	fmt.Println("the port holds the message")
	receiver.Start()
	_ = a.Run()
	// Output:
	// the port holds the message
	// got hello
}
