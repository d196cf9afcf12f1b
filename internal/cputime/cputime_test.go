package cputime

import (
	"testing"
	"time"
)

func TestShare(t *testing.T) {
	const s = time.Second
	var used, passed time.Duration
	pool := &Pool{read: func() (time.Duration, time.Time) { return used, time.Time{}.Add(passed) }}
	nothing := func() {}
	for _, step := range []struct {
		name               string
		change             func()
		passed, used, want time.Duration
	}{
		{"no job", nothing, s, s, 0},
		{"one job", pool.Join, s, s, s},
		{"a busy machine", nothing, 10 * s, s, s},
		{"a suspended process", nothing, time.Hour, 0, 0},
		{"the collector beside the job", nothing, s, 3 * s, s},
		{"two jobs on two processors", pool.Join, s, 2 * s, s},
		{"two jobs on one processor", nothing, 2 * s, 2 * s, s},
		{"one job again", pool.Leave, s, s, s},
	} {
		step.change()
		before := pool.Share()
		passed += step.passed
		used += step.used
		if got := pool.Share() - before; got != step.want {
			t.Errorf("%s: got %v, want %v", step.name, got, step.want)
		}
	}
}

func TestWorkTakesProcessorTime(t *testing.T) {
	start := process()
	for deadline := time.Now().Add(time.Minute); process() <= start; {
		if time.Now().After(deadline) {
			t.Fatal("the processor time stands still")
		}
	}
}
