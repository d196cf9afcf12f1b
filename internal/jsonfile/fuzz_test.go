package jsonfile

import (
	"encoding/json"
	"reflect"
	"testing"
)

func FuzzUnmarshal(f *testing.F) {
	f.Add(`{"a": [1.0, -0.00, 1.05, 1.0e2], "b": "\"1.0,"}`)
	f.Fuzz(func(t *testing.T, text string) {
		var got, want any
		if json.Unmarshal([]byte(text), &want) != nil {
			return
		}
		if err := Unmarshal([]byte(text), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	})
}
