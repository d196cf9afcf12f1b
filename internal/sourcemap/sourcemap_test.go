package sourcemap

import (
	"fmt"
	"strings"
	"testing"
)

func plain(mappings string) string {
	return fmt.Sprintf(`{"version":3,"sources":["a.js",null],"names":["f"],"mappings":%q}`, mappings)
}

// index puts one map at the start, and another at line 1, column 10.
func index(first, second string) string {
	return fmt.Sprintf(`{"version":3,"sections":[{"offset":{"line":0,"column":0},"map":%s},
		{"offset":{"line":1,"column":10},"map":%s}]}`, first, second)
}

func rooted(root string) string {
	return fmt.Sprintf(`{"version":3,"sourceRoot":%s,"sources":["a.js"],"mappings":"AAAA"}`, root)
}

func TestFind(t *testing.T) {
	const empty = `{"version":3,"sources":[],"names":[],"mappings":""}`
	for _, c := range []struct {
		name, text string
		at         Position
		want, flaw string
	}{
		{"between segments", plain("AAAA,IACEA,IACA"), Position{0, 7}, "a.js:1:2 f", ""},
		{"many digits", plain("gCAgCA"), Position{0, 32}, "a.js:32:0", ""},
		{"before the first", plain("IAAA"), Position{0, 3}, "", ""},
		{"not from the line before", plain("AAAA;IACA"), Position{1, 0}, "", ""},
		{"out of order", plain("IACA,JACA"), Position{0, 1}, "a.js:2:0", ""},
		{"one field", plain("AAAA,I"), Position{0, 5}, "", ""},
		{"null source", plain("ACAA"), Position{}, "", ""},
		{"guard", ")]}'junk\r\n" + plain("AAAA"), Position{}, "a.js:0:0", ""},
		{"root", rooted(`"src"`), Position{}, "src/a.js:0:0", ""},
		{"root with a slash", rooted(`"webpack:///"`), Position{}, "webpack:///a.js:0:0", ""},
		{"empty root", rooted(`""`), Position{}, "a.js:0:0", ""},
		{"root of the wrong type", rooted(`7`), Position{}, "a.js:0:0", ""},
		{"source out of range", plain("AAAA,IUAA"), Position{0, 4}, "", "source out of range"},
		{"beside a wrong source", plain("AAAA,IUAA"), Position{0, 3}, "a.js:0:0", "source out of range"},
		{"name out of range", plain("AAAAD"), Position{}, "a.js:0:0", "name out of range"},
		{"negative line", plain("AADA"), Position{}, "", "line out of range"},
		{"empty section", index(plain("AAAA"), empty), Position{}, "a.js:0:0", ""},
		{"inside an empty section", index(plain(";AAAA"), empty), Position{1, 12}, "", ""},
		{"before a section on its line", index(plain(";AAAA"), plain("AACA")), Position{1, 9}, "a.js:0:0", ""},
		{"section's first line", index(empty, plain("AACAA,EACA")), Position{1, 11}, "a.js:1:0 f", ""},
		{"section's later line", index(empty, plain(";AACA")), Position{2, 0}, "a.js:1:0", ""},
		{"section's own sources", index(plain("AAAA"), rooted(`"b"`)), Position{1, 10}, "b/a.js:0:0", ""},
		{"nested index", index(empty, index(empty, plain("AAAA"))), Position{2, 10}, "a.js:0:0", ""},
		{"broken section", index(plain("AA"), plain("AAAA")), Position{1, 10}, "a.js:0:0", "section 1"},
	} {
		m, err := Parse(c.text)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		got := ""
		if found, ok := m.Find(c.at); ok {
			got = fmt.Sprintf("%s:%d:%d %s", found.Source, found.Original.Line, found.Original.Column, found.Name)
		}
		if strings.TrimSpace(got) != c.want {
			t.Errorf("%s: found %q, want %q", c.name, got, c.want)
		}
		if (m.Flaw == nil) != (c.flaw == "") || !strings.Contains(fmt.Sprint(m.Flaw), c.flaw) {
			t.Errorf("%s: the flaw is %v, want %q", c.name, m.Flaw, c.flaw)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"<!doctype html>":        "not JSON",
		"[]":                     "not that of a source map",
		"null":                   `needs "mappings"`,
		`{"version":2}`:          "version is 2",
		`{"sections":[{}]}`:      "section 1 needs",
		plain("AA"):              "1, 4 or 5",
		plain("AAAAAA"):          "1, 4 or 5",
		plain("AAA!"):            "base64",
		plain("AAAg"):            "cut off",
		plain("ggggggggggggggB"): "32 bits",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%s) = %v, want %q", text, err, want)
		}
	}
}

func TestLink(t *testing.T) {
	for _, c := range []struct {
		script, url string
		final       bool
	}{
		{"f()\n//# sourceMappingURL=a.map", "a.map", true},
		{"f();//@ sourceMappingURL=a.map\r\n\r\n", "a.map", true},
		{"f()\n/*# sourceMappingURL=a.map */\n", "a.map", true},
		{"//# sourceMappingURL=a.map\n//# debugId=85314830-023f\n/* end */", "a.map", true},
		{"//# sourceMappingURL=a.map\n//# sourceMappingURL=b.map", "b.map", true},
		{"//# sourceMappingURL=a.map\nf()", "a.map", false},
		{"s = `\n//# sourceMappingURL=a.map\n//`", "a.map", false},
		{`s = "//# sourceMappingURL=a.map"`, "", false},
		{"//# sourceMappingURL=", "", false},
		{"f()", "", false},
	} {
		if url, final := Link(c.script); url != c.url || final != c.final {
			t.Errorf("Link(%q) = %q, %v; want %q, %v", c.script, url, final, c.url, c.final)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(index(plain("AAAA,IACEA;I"), plain("AACA")), 1, 10)
	f.Fuzz(func(t *testing.T, text string, line, column int) {
		m, err := Parse(text)
		if err != nil {
			return
		}
		if found, ok := m.Find(Position{line, column}); ok && min(found.Original.Line, found.Original.Column) < 0 {
			t.Errorf("found %+v", found)
		}
	})
}
