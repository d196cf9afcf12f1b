package fetch

import (
	"testing"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

func TestPlainDataURLsAreThoseThatTheParserKeeps(t *testing.T) {
	if !isPlainData("data:font/woff2;base64,d09G+/==") {
		t.Error("an inlined font goes through the parser")
	}
	for r := range rune(256) {
		c := string(r)
		for _, ref := range []string{"data:" + c + "/../a", "data:,a" + c + "<b>", "data:," + c} {
			parsed, err := whatwg.ParseRef(Origin, ref)
			if isPlainData(ref) && (err != nil || parsed.Href(false) != ref) {
				t.Errorf("%q is parsed as %v, %v", ref, parsed, err)
			}
		}
	}
}
