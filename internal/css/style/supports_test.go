package style

import "testing"

func TestSupportsCondition(t *testing.T) {
	for condition, want := range map[string]bool{
		"display: grid":                      true,
		"(color: rgb(0 0 0))":                true,
		"not (display: banana)":              true,
		"not display: banana":                false,
		"(top: 0)or (top: x)":                true,
		"(top: 0) and (top: 0) or (top: 0)":  false,
		"((top: x) or (top: 0)) and (--a: )": true,
		"not (any words)":                    true,
		"selector(:has(a))":                  true,
		"selector(:banana)":                  false,
		"font-format(woff2)":                 true,
	} {
		if got := SupportsCondition(condition); got != want {
			t.Errorf("%s: got %v", condition, got)
		}
	}
}
