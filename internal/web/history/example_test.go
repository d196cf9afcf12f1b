package history_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/history"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

func Example() {
	w := windowtest.New(agent.Options{})
	a := w.Agent
	h := w.Frame.History
	a.Global.On("popstate", func(*dom.Event) { fmt.Println("back at", w.Document.URL) })

	h.Update("http://localhost/orders", nil, history.Push)
	h.Go(-1)
	fmt.Println("still at", w.Document.URL)
	_ = a.Run()
	// Output:
	// still at http://localhost/orders
	// back at http://localhost/
}
