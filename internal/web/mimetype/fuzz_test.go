package mimetype

import "testing"

func FuzzParse(f *testing.F) {
	f.Add(`Text/HTML; charset="a\"b"; c=d, */*`)
	f.Fuzz(func(t *testing.T, text string) {
		Extract(text)
		first, ok := Parse(text)
		if !ok {
			return
		}
		if second, ok := Parse(first.String()); !ok || second.String() != first.String() {
			t.Errorf("%q is written as %q, which does not read back", text, first)
		}
	})
}
