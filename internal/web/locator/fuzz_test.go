package locator

import "testing"

func FuzzParse(f *testing.F) {
	f.Add(`role=button[name="a"i] >> nth=1 >> text=/b+/i`)
	f.Add(`li:has-text("a"):visible >> xpath=//b >> label=c`)
	f.Add(`aria/Name[role="button"]`)
	f.Fuzz(func(_ *testing.T, text string) {
		_, _ = Parse(text)
	})
}
