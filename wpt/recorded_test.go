package wpt_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/explore"
	"github.com/loopsim/loopsim/agent/node"
	"github.com/loopsim/loopsim/internal/web/mock"
)

// A recording is what real engines printed for a page: see testdata/README.md.
type recording struct {
	Input    []string
	Mocks    []string
	Flags    []string
	Spec     []string
	Observed map[string][]observation

	file string
}

type observation struct {
	Runs  int
	Lines []string
	Exit  int
}

var profiles = map[string]loopsim.Options{
	"spec": {}, "chromium": {Profile: agent.Chromium()}, "firefox": {Profile: agent.Firefox()},
	"webkit": {Profile: agent.WebKit()}, "node": {Node: node.Node24()}, "node10": {Node: node.Node10()},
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

// observed returns what the engines behind a profile have printed.
func (r recording) observed(profile string) []observation {
	if profile == "spec" {
		return slices.Concat(r.Observed["chromium"], r.Observed["firefox"])
	}
	return r.Observed[profile]
}

func (r recording) name() string {
	return strings.TrimSuffix(filepath.Base(r.file), filepath.Ext(r.file))
}

// An output is what a run printed, and how it ended.
type output struct {
	Text string
	Exit int
}

func (o observation) output() output { return output{strings.Join(o.Lines, "\n"), o.Exit} }

func (r recording) run(t *testing.T, profile string, chooser core.Chooser) output {
	t.Helper()
	options := profiles[profile]
	options.Chooser = chooser
	if slices.Contains(r.Flags, "--device") {
		options.Device = loopsim.Device{Viewport: loopsim.MidRangePhone().Viewport, Pointer: loopsim.Touch}
	}
	files := os.DirFS(filepath.Dir(r.file))
	var mocks mock.Mocks
	for _, rule := range r.Mocks {
		m, err := mock.Parse(rule, func(name string) ([]byte, error) { return fs.ReadFile(files, name) })
		if err != nil {
			t.Error(err)
		}
		mocks = append(mocks, m)
	}
	options.Intercept = mocks.Answer
	page, err := loopsim.Load(t.Context(), files, filepath.Base(r.file), options)
	if err != nil {
		t.Error(err)
		return output{}
	}
	defer page.Close()
	if err := errors.Join(page.Input(r.Input...), page.Run(time.Minute)); err != nil {
		t.Error(err)
	}
	return output{strings.Join(page.Console(), "\n"), page.ExitCode()}
}

// eachCase runs a test for each recording, under each profile whose engine was recorded.
func eachCase(t *testing.T, test func(t *testing.T, r recording, profile string)) {
	t.Helper()
	for _, r := range slices.Concat(recordings(t, "browser"), recordings(t, "node")) {
		for _, profile := range slices.Sorted(maps.Keys(profiles)) {
			if len(r.observed(profile)) > 0 {
				t.Run(profile+"/"+r.name(), func(t *testing.T) {
					t.Parallel()
					test(t, r, profile)
				})
			}
		}
	}
}

// webKitMisses are the cases whose default order under that profile is not WebKitGTK's: see docs/profiles.md.
var webKitMisses = []string{
	"for-await-break-and-delegation", "api-for-await-exits", "module-top-level-await-does-not-block",
	"gen-001", "gen-003", "gen-008", "gen-025", "gen-030", "gen-033",
	"api-structured-clone", "race-timer-vs-raf-at-startup", "race-history-back-after-timer",
}

func (r recording) isKnownMiss(profile string) bool {
	return profile == "webkit" && slices.Contains(webKitMisses, r.name())
}

func TestRecordedOrders(t *testing.T) {
	eachCase(t, func(t *testing.T, r recording, profile string) {
		got := r.run(t, profile, nil)
		accepted := r.observed(profile)
		if profile == "spec" && r.Spec != nil {
			accepted = []observation{{Lines: r.Spec}}
		}
		matches := slices.ContainsFunc(accepted, func(o observation) bool { return o.output() == got })
		if r.isKnownMiss(profile) {
			if matches {
				t.Error("it matches, but is listed as a miss")
			}
		} else if !matches {
			diff := cmp.Diff(accepted[0].output(), got)
			t.Errorf("the output is none of the %d recorded (-first +got):\n%s", len(accepted), diff)
		}
	})
}

func TestExploringFindsEveryRecordedOrder(t *testing.T) {
	eachCase(t, func(t *testing.T, r recording, profile string) {
		guaranteed := strings.HasPrefix(r.name(), "gen-")
		if !guaranteed && !strings.Contains(r.name(), "race-") || guaranteed && r.isKnownMiss(profile) {
			return
		}
		report := explore.Search(t.Context(), func(c core.Chooser) output {
			return r.run(t, profile, c)
		}, explore.Options{})
		if guaranteed && (len(report.Outcomes) != 1 || !report.Complete) {
			t.Errorf("one order is guaranteed, got %+v", report)
		}
		for _, o := range r.observed(profile) {
			i := slices.IndexFunc(report.Outcomes, func(found explore.Outcome[output]) bool {
				return found.Value == o.output()
			})
			if i < 0 {
				t.Fatalf("never found %q", o.Lines)
			}
			replay, _ := explore.NewReplay(report.Outcomes[i].Schedule)
			if diff := cmp.Diff(o.output(), r.run(t, profile, replay)); diff != "" {
				t.Errorf("schedule %s does not replay:\n%s", report.Outcomes[i].Schedule, diff)
			}
		}
	})
}
