package layout_test

import "testing"

func TestPositionedBoxes(t *testing.T) {
	testBoxes(t, "#p { margin-left: 100px; width: 200px; height: 100px; border: 5px solid }", []boxCase{
		{
			"relative leaves its place",
			"#a { position: relative; left: 7px; bottom: 2px }",
			"a 112 3 200 10, b 105 15 200 10",
		},
		{"left beats right", "#a { position: relative; left: 7px; right: 50px }", "a 112 5 200 10"},
		{"the static position", "#b { position: absolute }", "b 105 15 0 10, c 105 15 200 10"},
		{"in the viewport", "#a { position: absolute; right: 0; bottom: 0 }", "a 800 590 0 10"},
		{
			"in the padding box",
			"#p { position: relative; padding: 9px } #a { position: absolute; top: 0; left: 50% }",
			"a 214 5 0 10",
		},
		{
			"between its insets",
			"#p { position: relative } #a { position: absolute; inset: 10px; height: auto }",
			"a 115 15 180 80",
		},
		{"auto margins", "#a { position: absolute; inset: 0; width: 100px; margin: auto }", "a 350 295 100 10"},
		{
			"fixed passes a positioned box",
			"#p { position: relative } #a { position: fixed; top: 0; left: 0 }",
			"a 0 0 0 10",
		},
		{"but not a transformed one", "#p { scale: 1 } #a { position: fixed; top: 0; left: 0 }", "a 105 5 0 10"},
	})
}
