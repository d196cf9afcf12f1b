package dom_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
)

func Example() {
	document, _ := dom.Parse(nil, `<ul><li>one<li class=done>two</ul>`)
	done, _ := document.QuerySelector("li.done")
	list := done.Parent()
	_ = list.InsertBefore(done, list.FirstChild())
	fmt.Println(list.OuterHTML())
	// Output: <ul><li class="done">two</li><li>one</li></ul>
}

func ExampleDispatch() {
	a := agent.New(agent.Options{})
	form := a.Window.Document.CreateElement("form")
	_ = form.SetInnerHTML("<button></button>")
	form.On("click", func(e *dom.Event) {
		fmt.Println("bubbled from", e.Target().(*dom.Node).NodeName())
		e.PreventDefault()
	})
	click := &dom.Event{Type: "click", Bubbles: true, Cancelable: true}
	fmt.Println(dom.Dispatch(a.Global.Host(), form.FirstChild(), click))
	// Output:
	// bubbled from BUTTON
	// false
}
