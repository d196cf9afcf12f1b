package layout_test

import "testing"

func TestFlexibleLengths(t *testing.T) {
	testBoxes(t, "#p { display: flex; width: 300px }", []boxCase{
		{"grow by factor", "#a { flex: 1 } #b { flex: 2 } #c { width: 60px }", "a 0 0 80 10, b 80 0 160 10"},
		{"grow from the basis", "#a { flex: 1 100px } #b { flex: 1 }", "a 0 0 200 10"},
		{"factors below one", "#a { flex: .25 }", "a 0 0 75 10"},
		{"a maximum gives back", "#p > * { flex: 1 } #a { max-width: 50px }", "b 50 0 125 10"},
		{"a minimum takes", "#p > * { flex: 1 } #a { min-width: 200px }", "b 200 0 50 10"},
		{"shrink by size", "#a { width: 400px } #b { width: 200px }", "a 0 0 200 10, b 200 0 100 10"},
		{"no shrinking", "#a { flex: none; width: 400px } #b { width: 200px }", "b 400 0 0 10"},
		{"gaps", "#p { gap: 30px } #p > * { flex: 1 }", "b 110 0 80 10"},
		{"a column", "#p { flex-direction: column; height: 100px } #b { flex: 1 }", "b 0 10 300 80"},
	})
}

func TestFlexAlignment(t *testing.T) {
	testBoxes(t, "#p { display: flex; width: 300px; height: 100px } :where(#p > *) { width: 60px }", []boxCase{
		{"centre", "#p { justify-content: center; align-items: center }", "a 60 45 60 10"},
		{"space-between", "#p { justify-content: space-between }", "b 120 0 60 10, c 240 0 60 10"},
		{"space-around", "#p { justify-content: space-around }", "a 20 0 60 10"},
		{"space-evenly", "#p { justify-content: space-evenly }", "a 30 0 60 10"},
		{
			"an auto margin comes first",
			"#p { justify-content: center } #c { margin-left: auto }",
			"a 0 0 60 10, c 240 0 60 10",
		},
		{"stretch", "#a { height: auto }", "a 0 0 60 100"},
		{"align-self", "#a { align-self: flex-end }", "a 0 90 60 10"},
		{"order", "#a { order: 1 }", "a 120 0 60 10"},
		{"row-reverse", "#p { flex-direction: row-reverse }", "a 240 0 60 10"},
		{"end of a reversed row", "#p { flex-direction: row-reverse; justify-content: end }", "a 240 0 60 10"},
		{"start of a reversed row", "#p { flex-direction: row-reverse; justify-content: start }", "c 0 0 60 10"},
		{"lines share the height", "#p { flex-wrap: wrap; width: 150px }", "c 0 50 60 10"},
		{"align-content", "#p { flex-wrap: wrap; width: 150px; align-content: flex-end }", "c 0 90 60 10"},
		{"wrap-reverse", "#p { flex-wrap: wrap-reverse; width: 150px }", "a 0 90 60 10, c 0 40 60 10"},
	})
}
