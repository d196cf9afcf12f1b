package scripting

import (
	"testing"

	"github.com/loopsim/loopsim/internal/css/style"
)

func FuzzImportMap(f *testing.F) {
	f.Add(`{"imports": {"a/": "/b/"}, "scopes": {"/c/": {"d": null}}, "integrity": {"/e": "f"}}`)
	f.Fuzz(func(_ *testing.T, text string) {
		_, _, _ = parseImportMap(text, "http://localhost/")
	})
}

func FuzzSourceSet(f *testing.F) {
	f.Add(`a 100w, b,c 2x, (min-width: 9em) 50vw, calc(1px + 2em)`)
	f.Fuzz(func(_ *testing.T, text string) {
		chooseImage("", text, text, style.Viewport{Width: 800, Height: 600})
	})
}
