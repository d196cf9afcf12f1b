package input_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent/input"
)

func ExampleParseLines() {
	actions, _ := input.ParseLines("# a search\n300ms type #query 'a cat'\n+1s press Enter")
	for _, action := range actions {
		fmt.Printf("%v %v %s %q\n", action.At, action.Relative, action.Verb, action.Text)
	}
	// Output:
	// 300ms false type "a cat"
	// 1s true press "Enter"
}
