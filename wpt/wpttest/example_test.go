package wpttest_test

import (
	"os"
	"testing"

	"github.com/loopsim/loopsim/wpt"
	"github.com/loopsim/loopsim/wpt/wpttest"
)

// This is the body of a test function. It needs a checkout of web-platform-tests, and so is only compiled.
func ExampleRun() {
	_ = func(t *testing.T) {
		runner := wpt.Runner{Root: os.DirFS("testdata/wpt")}
		known := wpt.Expectations{"/html/webappapis/timers/evil-spec-example.html": nil}
		wpttest.Run(t, runner, known, "html/webappapis/timers")
	}
}
