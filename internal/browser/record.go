package browser

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/loopsim/loopsim/agent/input"
)

// quietTime is how long the network must rest before a recording ends.
const quietTime = time.Second

// performancePanel has the categories that DevTools records by default, without screenshots.
var performancePanel = []string{
	"blink.console", "blink.user_timing", "loading", "latencyInfo", "devtools.timeline", "v8", "v8.execute", "cppgc",
	"navigation,rail", "disabled-by-default-devtools.target-rundown", "disabled-by-default-devtools.timeline",
	"disabled-by-default-devtools.timeline.frame", "disabled-by-default-devtools.timeline.stack",
	"disabled-by-default-v8.compile", "disabled-by-default-v8.cpu_profiler",
}

// A Recording is a visit to a site.
type Recording struct {
	Settings

	Address string
	Input   []input.Action
	// Limit is the longest that it goes on after the input, for a network that never rests.
	Limit time.Duration
}

// Run makes the visit, with its requests told to Traffic, and writes its trace. If a step meets an [Obstacle], that
// ends the journey, and is returned once the trace is written.
func (r Recording) Run(ctx context.Context, trace io.Writer) error {
	t, err := Open(ctx, r.Settings)
	if err != nil {
		return err
	}
	defer t.Close()
	err = t.send("Tracing.start", object{
		"transferMode": "ReturnAsStream",
		"traceConfig":  object{"includedCategories": performancePanel, "excludedCategories": []string{"*"}},
	})
	if err != nil {
		return err
	}
	start := time.Now()
	if err := t.Load(r.Address); err != nil {
		return err
	}
	outcome := t.play(r.Input, start)
	if _, isObstacle := errors.AsType[Obstacle](outcome); outcome != nil && !isObstacle {
		return outcome
	}
	for end := time.Now(); time.Since(end) < r.Limit; {
		if err := t.Sleep(pollInterval); err != nil {
			return err
		}
		if time.Since(end) > quietTime && r.Traffic.IsQuiet(quietTime) {
			break
		}
	}
	return cmp.Or(t.writeTrace(trace), outcome)
}

// play makes each action at its time.
func (t *Tab) play(actions []input.Action, start time.Time) error {
	for _, a := range actions {
		wait := a.At
		if !a.Relative {
			wait -= time.Since(start)
		}
		if err := t.Sleep(wait); err != nil {
			return err
		}
		act, err := t.Aim(a)
		if err == nil {
			err = act()
		}
		if err != nil {
			return fmt.Errorf("the input %q failed: %w", a, err)
		}
	}
	return nil
}

func (t *Tab) writeTrace(w io.Writer) error {
	streams := make(chan string, 1)
	on(t.session, "Tracing.tracingComplete", func(e struct{ Stream string }) { streams <- e.Stream })
	if err := t.send("Tracing.end", nil); err != nil {
		return err
	}
	select {
	case stream := <-streams:
		return t.copyStream(w, stream)
	case <-time.After(answerLimit):
		return fmt.Errorf("no trace came from Chrome within %v", answerLimit)
	case <-t.ctx.Done():
		return t.ctx.Err()
	}
}

func (t *Tab) copyStream(w io.Writer, stream string) error {
	for {
		var chunk struct {
			Data               string
			Base64Encoded, EOF bool
		}
		if err := t.call("IO.read", object{"handle": stream, "size": 1 << 20}, &chunk); err != nil {
			return err
		}
		data := []byte(chunk.Data)
		if chunk.Base64Encoded {
			data, _ = base64.StdEncoding.DecodeString(chunk.Data)
		}
		if _, err := w.Write(data); err != nil || chunk.EOF {
			return err
		}
	}
}
