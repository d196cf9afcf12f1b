// Package jsonfile reads JSON that JavaScript would read, and words its faults for the person who gave it.
package jsonfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
)

// Unmarshal is [json.Unmarshal], except that 1.0 is a whole number too. It may change data, but not its length.
func Unmarshal(data []byte, to any) error {
	for i := range Syntax(data) {
		if data[i] != '.' {
			continue
		}
		rest := bytes.TrimLeft(data[i+1:], "0")
		end := len(data) - len(rest)
		if end > i+1 && bytes.IndexAny(rest[:min(len(rest), 1)], ",]} \t\r\n") == 0 {
			copy(data[i:], bytes.Repeat([]byte(" "), end-i))
		}
	}
	return json.Unmarshal(data, to)
}

// Syntax yields the positions of the bytes that are outside strings.
func Syntax(data []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		inString := false
		for i := 0; i < len(data); i++ {
			switch {
			case data[i] == '"':
				inString = !inString
			case inString && data[i] == '\\':
				i++
			case !inString && !yield(i):
				return
			}
		}
	}
}

// Explain returns an error of [json.Unmarshal] with its line, and without the names of Go's types.
func Explain(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %s cannot be a JSON %s", line(wrong.Offset), cmp.Or(wrong.Field, "it"), wrong.Value)
	}
	return err
}
