package wpt_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
)

// A recording is what real engines printed for a page: see testdata/README.md.
type recording struct {
	Input    []string
	Spec     []string
	Observed map[string][]struct {
		Runs  int
		Lines []string
	}

	file string
}

func recordings(t *testing.T, folder string) (all []recording) {
	t.Helper()
	records, _ := filepath.Glob(filepath.Join("testdata", folder, "*.json"))
	if len(records) == 0 {
		t.Fatalf("no recordings in %s", folder)
	}
	for _, record := range records {
		var r recording
		data, err := os.ReadFile(record)
		if err == nil {
			err = json.Unmarshal(data, &r)
		}
		if err != nil {
			t.Fatal(err)
		}
		programs, _ := filepath.Glob(strings.TrimSuffix(record, "json") + "*[ls]")
		r.file = programs[0]
		all = append(all, r)
	}
	return all
}

// accepted returns the outputs that a profile may print.
func (r recording) accepted(profile string) (outputs [][]string) {
	engines := []string{profile}
	if profile == "spec" {
		if r.Spec != nil {
			return [][]string{r.Spec}
		}
		engines = []string{"chromium", "firefox"}
	}
	for _, engine := range engines {
		for _, observed := range r.Observed[engine] {
			outputs = append(outputs, observed.Lines)
		}
	}
	return outputs
}

func (r recording) name() string {
	return strings.TrimSuffix(filepath.Base(r.file), filepath.Ext(r.file))
}

func (r recording) run(t *testing.T, profile agent.Profile) []string {
	t.Helper()
	page, err := loopsim.Load(t.Context(), os.DirFS(filepath.Dir(r.file)), filepath.Base(r.file), loopsim.Options{Profile: profile})
	if err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	if err := page.Input(r.Input...); err != nil {
		t.Fatal(err)
	}
	if err := page.Run(time.Minute); err != nil || page.Errors() != nil {
		t.Fatal(err, page.Errors())
	}
	return page.Console()
}

func (r recording) check(t *testing.T, profile agent.Profile) {
	t.Helper()
	got, accepted := r.run(t, profile), r.accepted(profile.Name)
	for _, want := range accepted {
		if cmp.Equal(want, got) {
			return
		}
	}
	t.Errorf("the output is none of the %d recorded (-first +got):\n%s", len(accepted), cmp.Diff(accepted[0], got))
}

func TestRecordedBrowserOrders(t *testing.T) {
	for _, profile := range []agent.Profile{agent.Spec(), agent.Chromium()} {
		for _, r := range recordings(t, "browser") {
			t.Run(profile.Name+"/"+r.name(), func(t *testing.T) { r.check(t, profile) })
		}
	}
}
