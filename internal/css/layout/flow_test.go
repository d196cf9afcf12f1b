package layout_test

import "testing"

func TestBlockSizes(t *testing.T) {
	testBoxes(t, "", []boxCase{
		{"blocks stack", "", "p 0 0 800 30, b 0 10 800 10"},
		{"content-box", "#a { width: 50px; padding: 5px; border: 1px solid }", "a 0 0 62 22"},
		{"border-box", "#a { width: 50px; padding: 8px; box-sizing: border-box }", "a 0 0 50 16"},
		{"padding refers to the width", "#a { padding-top: 10% }", "a 0 0 800 90"},
		{"a percentage of a known height", "#p { height: 200px } #a { height: 25% }", "a 0 0 800 50"},
		{"a percentage of an unknown height", "#a { height: 25% }", "a 0 0 800 0"},
		{"the minimum beats the maximum", "#a { min-width: 90px; max-width: 50px }", "a 0 0 90 10"},
		{"centred", "#a { width: 100px; margin: auto }", "a 350 0 100 10"},
		{"pushed right", "#a { width: 100px; margin-left: auto }", "a 700 0 100 10"},
		{"too wide to centre", "#a { width: 900px; margin: auto }", "a 0 0 900 10"},
		{"aspect ratio", "#a { width: 90px; height: auto; aspect-ratio: 3 / 2 }", "a 0 0 90 60"},
		{"fit-content", "#p { width: fit-content } #b { width: 70px }", "p 0 0 70 30"},
		{"display: none", "#a { display: none }", "a 0 0 0 0, b 0 0 800 10"},
		{"display: contents", "#p { display: contents; padding: 9px }", "p 0 0 0 0, a 0 0 800 10"},
	})
}

func TestMarginsCollapse(t *testing.T) {
	testBoxes(t, "", []boxCase{
		{"siblings", "#a { margin-bottom: 20px } #b { margin-top: 30px }", "b 0 40 800 10"},
		{"of both signs", "#a { margin-bottom: 20px } #b { margin-top: -5px }", "b 0 25 800 10"},
		{"both negative", "#a { margin-bottom: -2px } #b { margin-top: -5px }", "b 0 5 800 10"},
		{"with the parent's top", "#p { margin-top: 5px } #a { margin-top: 20px }", "p 0 20 800 30, a 0 20 800 10"},
		{"with the parent's bottom", "#c { margin-bottom: 20px }", "p 0 0 800 30"},
		{"through an empty box", "#b { height: 0; margin: 20px 0 30px }", "c 0 40 800 10"},
		{"not through padding", "#p { padding-top: 1px } #a { margin-top: 20px }", "p 0 0 800 51"},
		{"not out of a flow root", "#p { display: flow-root } #a, #c { margin: 5px 0 }", "p 0 0 800 50"},
		{"not out of a scroller", "#p { overflow: hidden } #a { margin-top: 20px }", "p 0 0 800 50"},
	})
}
