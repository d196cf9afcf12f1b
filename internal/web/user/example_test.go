package user_test

import (
	"fmt"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

func Example() {
	w := windowtest.New(agent.Options{FrameInterval: 10 * time.Millisecond})
	a := w.Agent
	page := w.Document.CreateElement("html")
	_ = w.Document.AppendChild(page)
	_ = page.SetInnerHTML(`<body style="height: 2000px"><button>a</button><button>b</button>`)
	for _, eventType := range []string{"mousemove", "click", "scroll", "resize", "visibilitychange"} {
		a.Global.On(eventType, func(e *dom.Event) { fmt.Println(a.Now(), e.Type) })
	}

	actions, _ := input.ParseLines(`
		101ms move button
		+1ms  move button + button
		201ms scroll 300
		301ms resize 390x844
		401ms click button
		501ms hide`)
	u := w.User
	u.Do(actions...)
	u.Start()
	_ = a.Run()
	// Output:
	// 110ms mousemove
	// 210ms scroll
	// 310ms resize
	// 401ms mousemove
	// 401ms click
	// 410ms scroll
	// 501ms visibilitychange
}
