package loopsim_test

import (
	"errors"
	"testing"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/rendering/jank"
)

// The counts of animations follow Chromium's traces. One frame either way depends on the task's phase.
func TestTheCompositorDrawsDuringALongTask(t *testing.T) {
	const fade = "d.animate({ opacity: [0, 1] }, "
	for _, test := range []struct {
		script, input string
		want          int
	}{
		{fade + "1500)", "", 24},
		{fade + "{ duration: 100, iterations: Infinity })", "", 24},
		{fade + "400)", "", 11},
		{fade + "{ duration: 900, delay: 450, fill: 'both' })", "", 9},
		{fade + "{ duration: 900, delay: 450 })", "", 0},
		{fade + "1500).pause()", "", 0},
		{fade + "1500).reverse()", "", 0},
		{fade + "1500); d.hidden = true", "", 0},
		{fade + "1500); setTimeout(() => d.remove(), 100)", "", 0},
		{"d.animate({ width: ['0px', '9px'] }, 1500)", "", 0},
		{"scrollTo({ top: 6000, behavior: 'smooth' })", "", 24},
		{"", "650ms scroll 100", 1},
		{"", "650ms scroll -100", 0},
		{"addEventListener('wheel', () => {}, { passive: false })", "650ms scroll 100", 0},
		{"", "650ms swipe #d 0 -200", 10},
		{"addEventListener('touchstart', () => {}, { passive: false })", "650ms swipe #d 0 -200", 0},
	} {
		var recorder jank.Recorder
		page := load(t, `<!doctype html><body style="height: 9000px"><div id="d" style="height: 400px"></div><script>
			setTimeout(() => { `+test.script+` }, 300);
			setTimeout(() => { for (const end = performance.now() + 400; performance.now() < end;); }, 500);
		</script>`, loopsim.Options{
			Profile: agent.Chromium(), Device: loopsim.Device{Pointer: loopsim.Touch}, Trace: recorder.Read,
		})
		var err error
		if test.input != "" {
			err = page.Input(test.input)
		}
		err = errors.Join(err, page.Run(2*time.Second), errors.Join(page.Errors()...))
		if _, got := recorder.Report().CompositorFrames(); err != nil || got < test.want-1 || got > test.want+1 ||
			(got == 0) != (test.want == 0) {
			t.Errorf("%+v: got %d, %v", test, got, err)
		}
	}
}
