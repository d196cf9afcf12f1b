// Package wpt runs unmodified web-platform-tests from a checkout, with the real testharness.js.
//
// Each test is a page of its own. The harness's time-outs are in virtual time,
// so a test that waits costs nothing, and every run gives the same results.
package wpt

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/internal/parallel"
	"github.com/loopsim/loopsim/trace"
)

// A Status is the outcome of a test or a subtest, in WPT's words.
type Status string

// A test ends OK if its harness completes, whatever its subtests do.
const (
	OK      Status = "OK"
	Pass    Status = "PASS"
	Fail    Status = "FAIL"
	Error   Status = "ERROR"
	Timeout Status = "TIMEOUT"
	NotRun  Status = "NOTRUN"
	Crash   Status = "CRASH"
	// Unsupported means that the test found an optional feature missing.
	Unsupported Status = "PRECONDITION_FAILED"
)

// A Result is the outcome of one test, in the form of a wptreport.
type Result struct {
	Test     string    `json:"test"`
	Status   Status    `json:"status"`
	Message  string    `json:"message,omitempty"`
	Duration int64     `json:"duration"` // in virtual milliseconds
	Subtests []Subtest `json:"subtests"`
}

// A Subtest is one call of test(), async_test() or promise_test().
type Subtest struct {
	Name    string `json:"name"`
	Status  Status `json:"status"`
	Message string `json:"message,omitempty"`
}

// Failures returns the subtests that did not pass.
func (r Result) Failures() (failed []Subtest) {
	for _, s := range r.Subtests {
		if s.Status != Pass {
			failed = append(failed, s)
		}
	}
	return failed
}

// Passed reports whether the harness completed and every subtest passed.
func (r Result) Passed() bool { return r.Status == OK && r.Failures() == nil }

// A Runner runs tests from one checkout.
type Runner struct {
	Root fs.FS
	// Options are those of each page. The runner sets URL, Intercept and Trace.
	Options loopsim.Options
	// RealTime bounds each test in case the model itself hangs; 20 s if zero.
	RealTime time.Duration
}

// harnessLimit is beyond the longest time-out of testharness.js.
const harnessLimit = 70 * time.Second

var errRealTime = errors.New("it took too much real time")

// Run runs one test. A test that crashes or hangs gives a result like any other.
func (r Runner) Run(ctx context.Context, test Test) Result {
	ctx, cancel := context.WithTimeoutCause(ctx, cmp.Or(r.RealTime, 20*time.Second), errRealTime)
	defer cancel()
	results := make(chan Result, 1)
	go func() {
		defer func() {
			if p := recover(); p != nil {
				results <- Result{Status: Crash, Message: fmt.Sprint(p)}
			}
		}()
		results <- r.run(ctx, test)
	}()
	var result Result
	select {
	case result = <-results:
	case <-ctx.Done():
		// Some of the engine's built-ins cannot be interrupted, so the page may have to be left behind.
		result = Result{Status: Timeout, Message: context.Cause(ctx).Error()}
	}
	result.Test = test.ID
	result.Subtests = append([]Subtest{}, result.Subtests...)
	return result
}

// RunAll runs tests on all processors, and returns their results in the same order.
// progress, which may be nil, is called with each result in turn.
func (r Runner) RunAll(ctx context.Context, tests []Test, progress func(Result)) []Result {
	var results []Result
	for _, result := range parallel.Ordered(ctx, len(tests), 0, func(i int) Result { return r.Run(ctx, tests[i]) }) {
		results = append(results, result)
		if progress != nil {
			progress(result)
		}
	}
	return results
}

// A message is what the runner's own scripts send it, through the console.
type message struct {
	Done    *Result
	Subtest *Subtest
	Input   []action
}

func (r Runner) run(ctx context.Context, test Test) (result Result) {
	var (
		page    *loopsim.Page
		done    bool
		options = r.Options
	)
	name, variant := cutVariant(test.ID[1:])
	files := server{root: r.Root}
	options.URL = variant
	options.Intercept = files.answer
	options.OneRun = true
	options.Trace = func(e trace.Event) {
		var m message
		line, ok := e.Data.(trace.Console)
		if !ok || e.Site == nil || !isOwnScript(e.Site.URL) || json.Unmarshal([]byte(line.Text), &m) != nil {
			return
		}
		switch {
		case m.Done != nil:
			result = *m.Done
			done = true
		case m.Subtest != nil:
			result.Subtests = append(result.Subtests, *m.Subtest)
		default:
			drive(page, m.Input)
		}
	}
	page, err := loopsim.Load(ctx, files.showing(name, variant), name, options)
	if err != nil {
		return Result{Status: Error, Message: err.Error()}
	}
	defer page.Close()
	if err := page.WaitFor(func() bool { return done }, harnessLimit); !done {
		result.Status, result.Message = incomplete(page, err)
	}
	result.Duration = page.Now().Milliseconds()
	return result
}

// incomplete explains a harness that never reported.
func incomplete(page *loopsim.Page, err error) (Status, string) {
	if _, isLimit := errors.AsType[*core.LimitError](err); !isLimit && page.Errors() != nil {
		return Error, page.Errors()[0].Error()
	}
	if errors.Is(err, loopsim.ErrNotReached) {
		return Timeout, "the harness never completed"
	}
	return Timeout, err.Error()
}
