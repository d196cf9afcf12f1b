package eventsource

import (
	"fmt"
	"slices"
	"testing"
)

func TestParsingInChunksOfAnySize(t *testing.T) {
	for stream, want := range map[string]string{
		"data: a\n\n":                               `[{"message" "a" ""}] "" 0s`,
		"\uFEFFdata:é\r\n\r\n\uFEFFdata:b\r\r":      `[{"message" "é" ""}] "" 0s`,
		"data\n\ndata\ndata\n\ndata:":               `[{"message" "" ""} {"message" "\n" ""}] "" 0s`,
		"event: a\n\n: note\nData: x\ndata:  b\n\n": `[{"message" " b" ""}] "" 0s`,
		"id: 1\nevent: a\ndata: \xff\n\nid: 2\n":    "[{\"a\" \"\uFFFD\" \"1\"}] \"1\" 0s",
		"id: 1\n\nid: \x00\n\n":                     `[] "1" 0s`,
		"retry: 20\nretry: +5\nretry: 1s\n":         `[] "" 20ms`,
	} {
		for size := 1; size <= len(stream); size++ {
			var p parser
			var events []event
			for chunk := range slices.Chunk([]byte(stream), size) {
				events = append(events, p.parse(chunk)...)
			}
			if got := fmt.Sprintf("%q %q %v", events, p.lastID, p.retry); got != want {
				t.Errorf("%q in chunks of %d: got %s, want %s", stream, size, got, want)
			}
		}
	}
}
