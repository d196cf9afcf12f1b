package cookies

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

var now = time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)

func TestWhatADocumentReadsBack(t *testing.T) {
	for lines, want := range map[string]string{
		"a=1|b=2|a=3":         "b=2; a=3",
		"a=1|b=2|a=1":         "a=1; b=2",
		" a = 1=2 ; path=/":   "a=1=2",
		"alone|=":             "alone",
		"a=1; HttpOnly":       "",
		"a=1|a=; Max-Age=0":   "",
		"a=1; max-age=30":     "",
		"a=1; max-age=90":     "a=1",
		"a=1; max-age=1m":     "a=1",
		"a=1; expires=sunday": "a=1",

		"a=1; path=/|b=2|c=3; path=/sho":                         "b=2; a=1",
		"a=1|a=2; domain=localhost|b=1; domain=example.com":      "a=2",
		"a=1; max-age=99999999999999999999":                      "a=1",
		"a=1; expires=Thu, 01 Jan 1970 00:00:00 GMT":             "",
		"a=1; expires=Thu, 01-Jan-70 00:00:01 GMT":               "",
		"a=1; expires=Thu Jan 01 1970 00:00:00 GMT+0000":         "",
		"a=1; expires=Tue, 02 Jan 2024 00:00:00 GMT":             "a=1",
		"a=1; max-age=90; expires=Thu, 01 Jan 1970 00:00:00 GMT": "a=1",
		"b=1|a=" + strings.Repeat("x", maxSize):                  "b=1",
	} {
		var jar Jar
		document := ForScripts("http://localhost/shop/cart")
		for line := range strings.SplitSeq(lines, "|") {
			jar.Set(document, Parse(line, now), now)
		}
		if got := jar.Header(document, now.Add(time.Minute)); got != want {
			t.Errorf("%.60q: got %q a minute later, want %q", lines, got, want)
		}
	}
}

func TestWhatARequestCarries(t *testing.T) {
	requests := Requests{&Jar{}, func() time.Time { return now }}
	lines := []string{"own=1; HttpOnly", "wide=1; Domain=.Shop.example", "safe=1; Secure", "no=1; Domain=example"}
	for _, line := range lines {
		requests.Receive("https://www.shop.example/", line)
	}
	if requests.Jar.Set(ForScripts("https://www.shop.example/"), Cookie{Name: "own", Value: "2"}, now) {
		t.Error("a script replaced a cookie that is HttpOnly")
	}
	for url, want := range map[string]string{
		"https://www.shop.example/a": "own=1; wide=1; safe=1",
		"http://www.shop.example/":   "own=1; wide=1",
		"https://api.shop.example/":  "wide=1",
		"https://myshop.example/":    "",
	} {
		if got := requests.Header(url); got != want {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
}

func TestTheOldestMakesRoom(t *testing.T) {
	var jar Jar
	document := ForScripts("http://localhost/")
	for i := range maxCookies + 1 {
		jar.Set(document, Cookie{Name: fmt.Sprint(i)}, now)
	}
	if list := jar.List(document, now); len(list) != maxCookies || list[0].Name != "1" {
		t.Errorf("%d are left, from %q on", len(list), list[0].Name)
	}
}

func TestSplitKeepsAttributesWithTheirCookie(t *testing.T) {
	got := Split("path=1; Path=/; secure; b=2;")
	if want := []string{"path=1; Path=/; secure", " b=2;"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCookiesOfSeveralDomainsKeepTheirOrder(t *testing.T) {
	var jar Jar
	document := ForScripts("http://a.b.example/")
	for _, line := range []string{"x=1; domain=b.example", "y=1", "z=1; domain=b.example"} {
		jar.Set(document, Parse(line, now), now)
	}
	for i := range maxCookies {
		jar.Set(ForScripts("http://c.example/"), Cookie{Name: fmt.Sprint(i)}, now)
	}
	if got := jar.Header(document, now); got != "x=1; y=1; z=1" {
		t.Error(got)
	}
}
