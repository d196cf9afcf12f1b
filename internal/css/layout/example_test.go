package layout_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/internal/web/window/windowtest"
)

func Example() {
	w := windowtest.New(agent.Options{})
	view := w.View
	row := w.Document.CreateElement("div")
	_ = w.Document.AppendChild(row)
	_ = row.SetInnerHTML(`<nav style="width: 25%"></nav><main style="flex: 1; height: 50px"></main>`)
	row.SetAttr("style", "display: flex")

	for child := range row.Children() {
		fmt.Println(child.Name(), view.Measure(child).Bounds())
	}
	// Output:
	// nav {0 0 200 50}
	// main {200 0 600 50}
}
