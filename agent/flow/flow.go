// Package flow turns a user flow, as the Recorder of Chrome's DevTools saves it in JSON, into input.
//
// https://github.com/puppeteer/replay/blob/main/src/Schema.ts
package flow

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/internal/jsonfile"
	"github.com/loopsim/loopsim/rendering/style"
)

// A Flow is what a user did, and in which setting. What the file does not say is zero.
type Flow struct {
	URL      string // that it starts at
	Viewport style.Viewport
	Touch    bool // the screen is a touch screen

	Latency   time.Duration
	Bandwidth int64 // in bits a second

	// Actions are relative. A flow has no times, so each waits for its element, after a pause such as a person makes.
	Actions []input.Action
	// Skipped names the custom steps, which mean something only to the extension that added them.
	Skipped []string
}

const (
	maxSize  = 8 << 20
	maxSteps = 10_000
)

// Parse reads a flow of up to 8 MiB and 10,000 steps. It refuses one with steps that cannot be played, and names them.
func Parse(text string) (*Flow, error) {
	if len(text) > maxSize {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB for a flow", maxSize>>20)
	}
	var file struct{ Steps []json.RawMessage }
	data := []byte(strings.TrimPrefix(text, "\uFEFF"))
	if err := jsonfile.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("it is not a Recorder flow: %w", jsonfile.Explain(data, err))
	}
	if file.Steps == nil {
		return nil, errors.New("it is not a Recorder flow: it has no steps")
	}
	if len(file.Steps) > maxSteps {
		return nil, fmt.Errorf("it has more than the limit of %d steps", maxSteps)
	}
	const shown = 10
	f := &Flow{}
	var problems []error
	for i, raw := range file.Steps {
		s := step{number: i + 1, isLast: i == len(file.Steps)-1}
		err := s.read(raw)
		if err == nil {
			err = f.add(&s)
		}
		if err != nil && len(problems) < shown {
			problems = append(problems, fmt.Errorf("%s cannot be played: %w", s.name(), err))
		}
	}
	if problems != nil {
		return nil, errors.Join(problems...)
	}
	return f, nil
}
