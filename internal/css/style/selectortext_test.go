package style

import "testing"

func TestSerializeSelectors(t *testing.T) {
	for text, want := range map[string]string{
		"A>b  ~c+*":                    "a > b ~ c + *",
		"*.a/**/:HOVER,*":              ".a:hover, *",
		`[A='"' i],[b|=c]`:             `[a="\"" i], [b|="c"]`,
		`.md\:flex:nth-child( +1n-0 )`: `.md\:flex:nth-child(n)`,
		"a:has(>b,+c):after":           "a:has(> b, + c)::after",
		":is(:nonsense)":               ":is(:nonsense)",
		"::part(a b):hover":            "::part(a b):hover",
		"::view-transition-old(*.a)":   "::view-transition-old(*.a)",
		"svg|a":                        "svg|a",
		":not(:nonsense)":              "",
		"::-moz-selection":             "",
		"a >":                          "",
		"a,":                           "",
		"a[":                           "",
		":":                            "",
		"":                             "",
	} {
		if got := serializeSelectors(text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func FuzzRules(f *testing.F) {
	f.Add(`@import url(a) layer; @namespace a "b"; a:not([b=c],d) { e: f; @media g { top: 0 } } @keyframes h { to {} }`)
	f.Add(`@scope (a) to (b) { > c {} } @font-face { src: url(a) format(b); unicode-range: u+? } @container a (b) {}`)
	f.Fuzz(func(_ *testing.T, text string) {
		rules := NewSheet("", text).Rules()
		_ = rules.Insert(text, 0) // any error will do
		for i := range rules.Len() {
			_ = rules.At(i).String()
			_ = rules.At(i).Rules().Insert(text, 0)
		}
	})
}
