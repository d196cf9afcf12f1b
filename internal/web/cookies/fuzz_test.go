package cookies

import (
	"strings"
	"testing"
	"time"
)

func FuzzParse(f *testing.F) {
	f.Add(`a=b; Expires=Wed, 21 Oct 2037 07:28:00 GMT; Max-Age=9; Domain=.c.example; Path=/; Secure; d=e`)
	f.Fuzz(func(t *testing.T, text string) {
		var jar Jar
		now := time.Unix(0, 0)
		for _, line := range Split(text) {
			jar.Set(ForRequest("https://c.example/"), Parse(line, now), now)
		}
		if header := jar.Header(ForRequest("https://c.example/"), now); strings.ContainsAny(header, "\r\n") {
			t.Errorf("the header %q has a line break", header)
		}
	})
}
