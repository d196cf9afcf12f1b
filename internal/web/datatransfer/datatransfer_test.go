package datatransfer

import (
	"slices"
	"testing"

	"github.com/loopsim/loopsim/internal/web/fileapi"
)

func TestModes(t *testing.T) {
	for mode, want := range map[Mode]struct {
		text         string
		types, files int
	}{ReadWrite: {"new", 2, 1}, ReadOnly: {"old", 2, 1}, Protected: {"", 2, 0}, Disabled: {"", 0, 0}} {
		d := New(mode, Item{Type: "text/plain", Text: "old"}, Item{File: &fileapi.Blob{}})
		d.SetData("Text", "new")
		if d.GetData("text/plain") != want.text || len(d.Types()) != want.types || len(d.Files()) != want.files {
			t.Errorf("mode %d shows %q, %v and %d files", mode, d.GetData("text"), d.Types(), len(d.Files()))
		}
	}
}

func TestFormats(t *testing.T) {
	d := New(ReadWrite)
	d.SetData("URL", "# a comment\r\nhttps://a.test/\r\nhttps://b.test/")
	d.SetData("text", "a")
	if got := d.GetData("url"); got != "https://a.test/" {
		t.Errorf("the first URL is %q", got)
	}
	if _, err := d.Add(Item{Type: "text/plain"}); err == nil {
		t.Error("a second string of one type was added")
	}
	if got := d.Types(); !slices.Equal(got, []string{"text/uri-list", "text/plain"}) {
		t.Errorf("the types are %v", got)
	}
}

func TestOperation(t *testing.T) {
	d := New(ReadWrite)
	d.SetEffectAllowed("linkMove")
	d.SetEffectAllowed("nonsense")
	for effect, want := range map[string]string{"copy": "none", "move": "move", "link": "link", "none": "none"} {
		d.SetDropEffect(effect)
		if got := d.Operation(); got != want {
			t.Errorf("%s gives %s, want %s", effect, got, want)
		}
	}
}
