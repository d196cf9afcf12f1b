// Package wpttest runs web-platform-tests as the subtests of a Go test.
package wpttest

import (
	"testing"

	"github.com/loopsim/loopsim/wpt"
)

// Run runs the tests under paths in parallel, and fails each whose result is not as expected. expected may be nil.
func Run(t *testing.T, runner wpt.Runner, expected wpt.Expectations, paths ...string) {
	t.Helper()
	tests, err := wpt.Find(runner.Root, paths...)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range tests {
		t.Run(test.ID[1:], func(t *testing.T) {
			t.Parallel()
			for _, surprise := range expected.Surprises(runner.Run(t.Context(), test)) {
				t.Error(surprise)
			}
		})
	}
}
