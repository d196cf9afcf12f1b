package loopsim_test

import (
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
)

func TestFramesSurviveAnythingAndRepeat(t *testing.T) {
	for seed := range *rounds {
		run := func() []string {
			options := loopsim.Options{Seed: seed, Profile: []agent.Profile{agent.Chromium(), agent.Spec()}[seed%2]}
			page, err := loopsim.Load(t.Context(), os.DirFS("testdata"), "frames-at-random.html", options)
			if err != nil {
				t.Fatal(err)
			}
			defer page.Close()
			if err := page.WaitFor(func() bool { return len(page.Console()) > 0 }, time.Minute); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			return page.Console()
		}
		if diff := cmp.Diff(run(), run()); diff != "" {
			t.Errorf("seed %d: two runs differ:\n%s", seed, diff)
		}
	}
}
