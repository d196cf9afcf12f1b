package loopsim_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/core"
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

func TestFramesAreLimited(t *testing.T) {
	const (
		side   = `for (;;) document.body.append(document.createElement('iframe'))`
		nested = `for (let d = document; ; ) d = d.body.appendChild(d.createElement('iframe')).contentDocument`
	)
	for _, c := range []struct {
		script string
		limits loopsim.Limits
		want   string
	}{
		{side, loopsim.Limits{}, "over 1000 are in the page"},
		{side, loopsim.Limits{Frames: 3}, "over 3 are in the page"},
		{nested, loopsim.Limits{}, "they nest over 32 deep"},
	} {
		page := loadScript(t, c.script, loopsim.Options{Limits: c.limits})
		err := page.Run(time.Minute)
		limit, ok := errors.AsType[*core.LimitError](err)
		if !ok || !strings.Contains(limit.Reason(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// Chromium 156 ran an interval of 50 ms twice in 2 s there, and 40 times in a frame that was in view.
func TestAnUnseenCrossOriginFrameWakesEachSecond(t *testing.T) {
	page := load(t, `<script>onmessage = (e) => console.log(e.data)</script>
		<iframe hidden sandbox=allow-scripts srcdoc="<script>let n = 0; setInterval(() => n++, 50);
			setTimeout(() => parent.postMessage(n, '*'), 2500)</script>"></iframe>`,
		loopsim.Options{Profile: agent.Chromium()})
	if err := page.Run(4 * time.Second); err != nil {
		t.Fatal(err)
	}
	expect(t, []string{"2"}, page.Console())
}
