package layout_test

import "testing"

func TestTransforms(t *testing.T) {
	testBoxes(t, "#a { width: 100px; height: 20px }", []boxCase{
		{"moves no other box", "#a { transform: translate(5px, 50%) }", "a 5 10 100 20, b 0 20 800 10"},
		{"about the centre", "#a { transform: scale(2) }", "a -50 -10 200 40"},
		{"about an origin", "#a { transform: scale(2, 3); transform-origin: top right }", "a -100 0 200 60"},
		{"a quarter turn", "#a { transform: rotate(.25turn) }", "a 40 -40 20 100"},
		{
			"the last function first",
			"#a { transform: scale(2) translateX(10px); transform-origin: 0 0 }",
			"a 20 0 200 40",
		},
		{"translate before scale", "#a { scale: 2; translate: 10px; transform-origin: 0 0 }", "a 10 0 200 40"},
		{"a skew", "#a { transform: skewX(45deg) }", "a -10 0 120 20"},
		{"a matrix", "#a { transform: matrix(1, 0, 0, 1, 3, 4) }", "a 3 4 100 20"},
		{
			"with the parent's",
			"#p { transform: scale(2); transform-origin: 0 0 } #a { translate: 5px }",
			"a 10 0 200 40",
		},
	})
}
