package style_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
)

func Example() {
	document, _ := dom.Parse(agent.New(agent.Options{}).Global.Host(), `
		<style>
			body { --gap: 2em; font-size: 10px }
			@media (width < 500px) { p { padding: calc(var(--gap) + 1px) } }
		</style>
		<p id="note">`)
	engine := style.NewEngine(document, style.Viewport{Width: 390, Height: 844})
	engine.Update()

	fmt.Println(style.Of(document.ElementByID("note")).Text("padding-left"))
	// Output: 21px
}
