package seed

import (
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/internal/web/cookies"
	"github.com/loopsim/loopsim/internal/web/structured"
)

const page = "http://localhost"

var now = time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)

// planted returns the cookies of a request to a URL and the items of its origin, or else the error.
func planted(s Seed, url string) string {
	shed, err := s.Plant(page, now)
	if err != nil {
		return err.Error()
	}
	found := shed.Cookies.Header(cookies.ForRequest(url), now)
	shelf, _ := shed.Shelf(url)
	for _, key := range shelf.Local.Keys() {
		text, _ := shelf.Local.Get(key)
		found += " | " + key + "=" + text
	}
	return found
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	file, err := os.ReadFile("testdata/playwright.json")
	if err != nil {
		t.Fatal(err)
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(string(file))
	const want = "sid=s3cret; theme=dark | lz=a\xed\xa0\x80\"\\n\xed\xb0\x80\xed\xa0\xbd | user=Zoë 😀"
	for name, text := range map[string]string{
		"plain":  string(file),
		"BOM":    "\uFEFF" + string(file),
		"CRLF":   strings.ReplaceAll(string(file), "\n", "\r\n"),
		"UTF-16": wide,
	} {
		if got := planted(Seed{State: []byte(text)}, page); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestWhichSiteThePageStandsFor(t *testing.T) {
	const (
		app   = `{"origin": "https://app.shop.example", "localStorage": [{"name": "at", "value": "app"}]}`
		login = `{"origin": "https://login.example", "localStorage": [{"name": "at", "value": "login"}]}`
		dev   = `{"origin": "http://127.0.0.1:5173", "localStorage": [{"name": "at", "value": "dev"}]}`
		wide  = `{"name": "wide", "value": "1", "domain": ".shop.example"}`
		own   = `{"name": "own", "value": "1", "domain": "app.shop.example", "expires": -1}`
		old   = `{"name": "old", "value": "1", "domain": "app.shop.example", "expires": 1000}`
	)
	for _, c := range []struct{ cookies, origins, origin, url, want string }{
		{wide + "," + own + "," + old, app, "", page, "wide=1; own=1 | at=app"},
		{wide + "," + own, app, "", "https://api.shop.example", "wide=1"},
		{wide + "," + own, "", "", page, "wide=1; own=1"},
		{wide, app + "," + dev, "", page, " | at=dev"},
		{wide, app + "," + login, "https://app.shop.example/", page, "wide=1 | at=app"},
		{wide, app + "," + login, "https://app.shop.example", "https://login.example", " | at=login"},
		{wide, login, "https://www.shop.example", page, "wide=1"},
		{wide, login, "", page,
			"several origins that the page could stand for: https://login.example, https://shop.example"},
		{"", app, "https://typo.example", page,
			`nothing for the origin "https://typo.example", only for https://app.shop.example`},
		{"", "", "", page, ""},
	} {
		file := `{"cookies": [` + c.cookies + `], "origins": [` + c.origins + `]}`
		got := planted(Seed{State: []byte(file), Origin: c.origin}, c.url)
		if strings.TrimPrefix(got, "the storage state: it has ") != c.want {
			t.Errorf("%s as %q: %s has %q, want %q", file, c.origin, c.url, got, c.want)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	store := func(text string) string {
		db := `{"name": "d", "version": 1, "stores": [` + text + `]}`
		return `{"origins": [{"origin": "http://a", "indexedDB": [` + db + `]}]}`
	}
	for file, want := range map[string]string{
		"":                             "line 1: unexpected end",
		"{\n\"cookies\": [],\n}":       "line 3: invalid character",
		"{\n\"cookies\": \"\xe9\"}":    "line 2 has bytes that are not valid",
		"{\x00}\x00":                   "UTF-16 with no byte order mark",
		`{"token": "x"}`:               `neither "cookies" nor "origins"`,
		`{"cookies": "a=1"}`:           "line 1: Cookies cannot be a JSON string",
		`[{"name": "a"}]`:              `the cookie "a" has no domain`,
		`{"origins": [{"origin":""}]}`: "is not an origin",

		"[" + strings.Repeat("{},", maxSaved) + "{}]": "the limit of 5000 cookies",

		store(`{"name": "s", "records": [{"value": 1}]}`):                           "not a valid key",
		store(`{"name": "s", "records": [{"keyEncoded": {"d": "1 May"}}]}`):         "such as a date",
		store(`{"name": "s", "keyPath": "a b"}`):                                    "not a valid key path",
		store(`{"name": "s", "records": [{"key": 1, "valueEncoded": {"ref": 1}}]}`): "record 1: it has",
	} {
		if got := planted(Seed{State: []byte(file)}, page); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", file, got, want)
		}
	}
}

func TestSimpleValuesComeAfterTheState(t *testing.T) {
	s := Seed{
		State:   []byte(`[{"name": "a", "value": "old", "domain": "localhost"}]`),
		Cookies: []string{"a=1; b=2; HttpOnly", "c=3; Domain=api.example"},
		Local:   map[string]string{"k": "v"},
	}
	if got := planted(s, page) + ", " + planted(s, "https://api.example"); got != "a=1; b=2 | k=v, c=3" {
		t.Errorf("got %q", got)
	}
}

func TestBothEncodingsOfValues(t *testing.T) {
	inner := &structured.Object{Entries: []structured.Entry{{Key: "n", Value: math.Inf(1)}}, Shared: true}
	want := fillArray(&structured.Object{}, []structured.Value{inner, inner, nil})
	for _, encoded := range []string{
		`["a", ["o", "n", {"v": "Infinity"}], {"ref": 2}, {"v": "null"}]`,
		`{"a": [{"o": [{"k": "n", "v": {"v": "Infinity"}}], "id": 2}, {"ref": 2}, {"v": "null"}], "id": 1}`,
	} {
		got, err := decode(parseJSON([]byte(encoded)))
		if diff := cmp.Diff(structured.Value(want), got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", encoded, err, diff)
		}
	}
}
