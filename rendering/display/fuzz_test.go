package display

import "testing"

func FuzzParse(f *testing.F) {
	f.Add(`60+cap30`)
	f.Add(`48-144+vsync8ms`)
	f.Fuzz(func(_ *testing.T, text string) {
		_, _ = Parse(text)
	})
}
