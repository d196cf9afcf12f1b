package browser

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"
)

func TestFindNamesWhatIsMissing(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "chrome")
	t.Setenv("CHROME_PATH", missing)
	if _, err := Find(""); err == nil || err.Error() != "there is no Chrome at "+missing {
		t.Errorf("got %v", err)
	}
}

func TestLineOf(t *testing.T) {
	var args []remoteObject
	err := json.Unmarshal([]byte(`[
		{"type": "string", "value": "%c%s is 5%% of"}, {"type": "string", "value": "color: red"},
		{"type": "number", "description": "NaN"}, {"type": "object", "value": null}, {"type": "undefined"},
		{"type": "object", "objectId": "1", "description": "Object",
			"preview": {"properties": [{"name": "n", "type": "number", "value": "42"}]}}]`), &args)
	if err != nil {
		t.Fatal(err)
	}
	if line := lineOf("log", args[:5]); line.Text != "NaN is 5% of null undefined" || line.Parts != nil {
		t.Errorf("got %+v", line)
	}
	if line := lineOf("log", args[5:]); !slices.Equal(line.Parts, []string{"42"}) {
		t.Errorf("got %+v", line)
	}
}
