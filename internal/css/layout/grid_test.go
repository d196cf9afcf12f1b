package layout_test

import "testing"

func TestGridTracks(t *testing.T) {
	testBoxes(t, "#p { display: grid; width: 300px }", []boxCase{
		{"one column", "", "c 0 20 300 10"},
		{"fractions", "#p { grid-template-columns: 60px 1fr 2fr }", "b 60 0 80 10, c 140 0 160 10"},
		{"percentages and gaps", "#p { grid-template-columns: 10% 1fr; gap: 5px 20px }", "b 50 0 250 10, c 0 15 30 10"},
		{"a fraction holds its content", "#p { grid-template-columns: 1fr 1fr } #a { width: 200px }", "b 200 0 100 10"},
		{
			"unless its minimum is 0",
			"#p { grid-template-columns: repeat(2, minmax(0, 1fr)) } #a { width: 200px }",
			"b 150 0 150 10",
		},
		{"auto tracks stretch", "#p { grid-template-columns: auto auto } #a { width: 100px }", "b 200 0 100 10"},
		{"auto-fill", "#p { grid-template-columns: repeat(auto-fill, minmax(70px, 1fr)) }", "b 75 0 75 10"},
		{"auto-fit", "#p { grid-template-columns: repeat(auto-fit, minmax(70px, 1fr)) }", "b 100 0 100 10"},
		{"implicit rows", "#p { grid-template-rows: 20px; grid-auto-rows: 40px }", "p 0 0 300 100, c 0 60 300 10"},
	})
}

func TestGridPlacement(t *testing.T) {
	testBoxes(t, "#p { display: grid; width: 400px; grid-template-columns: repeat(3, 100px) }", []boxCase{
		{"a span", "#a { grid-column: span 2 }", "a 0 0 200 10, c 0 10 100 10"},
		{"a span that does not fit", "#c { grid-column: span 2 }", "c 0 10 200 10"},
		{
			"a tall item below rows that are full",
			"#p { grid-auto-rows: 1px } #a { grid-area: 9000 / 1 / auto / 4 } #b { grid-row: span 9000 }",
			"b 0 9000 100 10, c 100 9000 100 10",
		},
		{"to the last line", "#b { grid-column: 1 / -1 }", "b 0 10 300 10, c 0 20 100 10"},
		{"a named column", "#a { grid-column: 3 }", "a 200 0 100 10, b 0 10 100 10"},
		{"within the area", "#p { place-items: center; grid-auto-rows: 50px } #a { width: 20px }", "a 40 20 20 10"},
		{"tracks in the centre", "#p { justify-content: center }", "a 50 0 100 10"},
		{
			"tracks spread out",
			"#p { justify-content: space-between } #a { grid-column: span 2 }",
			"a 0 0 250 10, b 300 0 100 10",
		},
		{"rows at the end", "#p { height: 100px; align-content: end }", "a 0 90 100 10"},
	})
}
