package core_test

import (
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/noise"
	"github.com/loopsim/loopsim/trace"
)

func TestSeededAnswers(t *testing.T) {
	const draws = 10_000
	for _, test := range []struct {
		delay    time.Duration
		from, to int // how often the second candidate is taken
	}{
		{0, 4800, 5200},
		{time.Millisecond / 2, 4800, 5200},
		{5 * time.Millisecond, 400, 600},
		{time.Hour, 0, 1},
	} {
		choice := core.Choice{Candidates: []core.Candidate{{}, {Delay: test.delay}}}
		chooser := core.SeededWith(7, noise.Pareto{Min: 0.5, Shape: 1})
		twin := core.SeededWith(7, noise.Pareto{Min: 0.5, Shape: 1})
		taken := 0
		for range draws {
			answer := chooser.Choose(choice)
			if answer != twin.Choose(choice) {
				t.Fatal("equal seeds gave different answers")
			}
			taken += answer
		}
		if taken < test.from || taken > test.to {
			t.Errorf("a delay of %v was taken %d times in %d", test.delay, taken, draws)
		}
	}
}

func TestALimitErrorNamesItsPlace(t *testing.T) {
	const reason = "endless loop: one task took over 1s of virtual time"
	site := &trace.Site{URL: "app.js", Line: 3, Column: 4}
	for site, want := range map[*trace.Site]string{nil: reason, site: "app.js:3:4: " + reason} {
		err := &core.LimitError{Limit: core.TaskTimeLimit, Value: time.Second, Site: site}
		if err.Error() != want || err.Reason() != reason {
			t.Errorf("got %q with the reason %q, want %q", err, err.Reason(), want)
		}
	}
}
