package style

import "testing"

func FuzzSerialized(f *testing.F) {
	for _, seed := range []string{
		"width: calc((100% - 2px) / 3 + min(1em, 2vw))", "background: RED url(a.png) 0 0/cover, none",
		"font: bold 12px/1.5 'Open Sans', serif", "animation: a 1s, b 2s both",
		"margin: 1 2 1; src: url(a) format('x')",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, d := range ParseDeclarations(withQuirks(text)) {
			if d.Value != "" && d.Serialized().Value == "" {
				t.Errorf("%s: %s reads back as nothing", d.Property, d.Value)
			}
		}
	})
}
