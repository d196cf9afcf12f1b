package history_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/history"
)

func Example() {
	a := agent.New(agent.Options{})
	a.Document.URL = "http://localhost/"
	h := history.New(a)
	a.Global.On("popstate", func(*dom.Event) { fmt.Println("back at", a.Document.URL) })

	h.Push("http://localhost/orders", nil, false)
	h.Go(-1)
	fmt.Println("still at", a.Document.URL)
	_ = a.Run()
	// Output:
	// still at http://localhost/orders
	// back at http://localhost/
}
