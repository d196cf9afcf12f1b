package property

import (
	"slices"
	"strings"
)

// A parser is a field of [Values].
type parser interface{ Parse(text string) bool }

// Set gives a longhand its computed value. It reports false if that would move or size a box in a browser, and layout
// does not honour it.
func (v *Values) Set(p *Property, text string) (honoured bool) {
	field := v.field(p.Name)
	if field == nil {
		return p.Dirties != Layout || text == p.Initial
	}
	if !field.Parse(text) {
		// What could be read of a pseudo-element's content still makes its box.
		if p.Name != "content" {
			field.Parse(p.Initial)
		}
		return p.Dirties != Layout
	}
	return p.Ignored == "" || !slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return hasWord(p.Ignored, word)
	})
}

// Initial returns the initial values.
func Initial() (v Values) {
	for i := range table {
		v.Set(&table[i], table[i].Initial)
	}
	return v
}
