package formdata

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/fileapi"
)

func describe(l *List, err error) string {
	if err != nil {
		return "error"
	}
	var entries []string
	for _, e := range l.Entries {
		if e.File == nil {
			entries = append(entries, e.Name+"="+e.Text)
		} else {
			entries = append(entries, fmt.Sprintf("%s=%s(%s)%s", e.Name, e.File.File.Name, e.File.Type, e.File.Data))
		}
	}
	return strings.Join(entries, " ")
}

func TestSetTakesThePlaceOfTheFirst(t *testing.T) {
	l := Of([][2]string{{"a", "1"}, {"b", "2"}, {"a", "3"}})
	l.Set(&Entry{Name: "a", Text: "4"})
	l.Set(&Entry{Name: "c", Text: "5"})
	if got := describe(l, nil); got != "a=4 b=2 c=5" {
		t.Error(got)
	}
}

func TestRoundTrip(t *testing.T) {
	l := Of([][2]string{{`é"`, "x\ny"}})
	l.Append(FileEntry("b", fileapi.NewBlob([]byte("\n--"), ""), nil, 0))
	want := "é%22=x\r\ny b=blob(application/octet-stream)\n--"
	if got := describe(Decode(l.Encode(1), 0)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDecode(t *testing.T) {
	const part = "--x|Content-Disposition: form-data; name=a||1|"
	for body, want := range map[string]string{
		"--x--":                          "",
		"before|" + part + "--x--|after": "a=1",
		"--x|content-disposition:form-data; filename=\"f;g\"; name=a||1|--x--": "a=f;g(text/plain)1",

		"":              "error",
		part:            "error",
		part + "--x":    "error",
		part + "--x--y": "error",
		"--x|Content-Disposition: form-data||1|--x--": "error",
	} {
		data := []byte(strings.ReplaceAll(body, "|", "\r\n"))
		content := fetch.Content{Data: data, Type: "multipart/form-data;boundary=x"}
		if got := describe(Decode(content, 0)); got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}
