package style_test

import (
	"testing"

	"github.com/loopsim/loopsim/internal/css/style"
)

func TestMediaQueries(t *testing.T) {
	viewport := style.Viewport{Width: 800, Height: 600}
	for query, want := range map[string]bool{
		"":                                       true,
		"only SCREEN":                            true,
		"print":                                  false,
		"not print":                              true,
		"print, (width: 800px)":                  true,
		"(min-width: 800px)":                     true,
		"(max-width: 799.9px)":                   false,
		"(min-width: 50em)":                      true,
		"(min-width: 51em)":                      false,
		"(min-width:50rem)":                      true,
		"(40em<width<=50em)":                     true,
		"(width > 800px)":                        false,
		"(400px < width <= 800px)":               true,
		"(700px <= height)":                      false,
		"(width)":                                true,
		"screen and (height < 100px)":            false,
		"not screen and (height < 100px)":        true,
		"(width < 1px) or (height > 1px)":        true,
		"(not (width < 1px)) and (height > 1px)": true,
		"(orientation: landscape)":               true,
		"(aspect-ratio: 4/3)":                    true,
		"(min-aspect-ratio: 16 / 9)":             false,
		"(min-resolution: 2dppx)":                false,
		"(resolution: 96dpi)":                    true,
		"(prefers-reduced-motion)":               false,
		"(prefers-color-scheme: light)":          true,
		"(wobble: 1)":                            false,
	} {
		if got := viewport.Matches(query); got != want {
			t.Errorf("%q matches: %v, want %v", query, got, want)
		}
	}
}
