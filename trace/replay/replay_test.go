package replay_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/rendering/jank"
	"github.com/loopsim/loopsim/trace"
	"github.com/loopsim/loopsim/trace/chrome"
	"github.com/loopsim/loopsim/trace/replay"
)

const ms = time.Millisecond

// A file is a trace that is being made up. Its times are in milliseconds.
type file struct{ events []string }

func (f *file) add(name, phase string, start, duration float64, data string, args ...any) {
	const event = `{"name":%q,"ph":%q,"ts":%v,"dur":%v,"pid":1,"tid":1,"args":{"data":{%s}}}`
	f.events = append(f.events, fmt.Sprintf(event, name, phase, start*1000, duration*1000, fmt.Sprintf(data, args...)))
}

// task adds one that calls a function of a script, as in "tag.js track".
func (f *file) task(start, duration float64, function string) {
	f.add("RunTask", "X", start, duration, "")
	f.call(start, duration, function)
}

func (f *file) call(start, duration float64, function string) {
	script, name, _ := strings.Cut(function, " ")
	f.add("FunctionCall", "X", start+0.01, duration-0.02, `"url":"https://%s","functionName":%q`, script, name)
}

// click adds one whose handler runs at once, and its frame.
func (f *file) click(start, duration float64, function string) {
	const timing = `"type":"click","interactionId":%v,"duration":%v,"processingEnd":%v`
	f.add("EventTiming", "b", start, 0, timing, start, duration+4, duration)
	f.task(start, duration, function)
	f.add("RunTask", "X", start+duration, 1, "")
	f.add("BeginMainThreadFrame", "I", start+duration, 0, "")
}

func (f *file) setTimer(at float64, id int, timeout float64, once bool) {
	const install = `"timerId":%d,"timeout":%v,"singleShot":%v,"stackTrace":[{"url":"https://app/","lineNumber":%v}]`
	f.add("TimerInstall", "I", at, 0, install, id, timeout, once, timeout)
}

func (f *file) fire(start, duration float64, id int, function string) {
	f.add("TimerFire", "X", start, duration-0.001, `"timerId":%d`, id)
	f.task(start, duration, function)
}

func (f *file) String() string {
	const page = `{"name":"TracingStartedInBrowser","ph":"I",
		"args":{"data":{"frames":[{"processId":1,"url":"https://app/"}]}}}`
	first := `{"name":"RunTask","ph":"X","ts":0,"dur":1,"pid":1,"tid":1}`
	return "[" + strings.Join(append(f.events, page, first), ",\n") + "]"
}

func (f *file) workload(t *testing.T) *replay.Workload {
	t.Helper()
	recording, err := chrome.Read(strings.NewReader(f.String()))
	if err != nil {
		t.Fatal(err)
	}
	return replay.New(recording)
}

// run returns the report of a replay, and when each function was called.
func (f *file) run(t *testing.T, q replay.Question) (*jank.Report, map[string][]int64) {
	t.Helper()
	var recorder jank.Recorder
	calls := map[string][]int64{}
	note := func(e trace.Event) {
		if _, ok := e.Data.(trace.Callback); ok {
			calls[e.Site.Function] = append(calls[e.Site.Function], e.Time.Round(ms).Milliseconds())
		}
	}
	if err := f.workload(t).Run(q, trace.Tee(recorder.Read, note)); err != nil {
		t.Fatal(err)
	}
	return recorder.Report(), calls
}

func want(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func inp(r *jank.Report) time.Duration {
	worst, _ := r.INP()
	return worst.Latency()
}

func TestATaskFollowsItsCauseAndInputKeepsItsTime(t *testing.T) {
	var f file
	f.click(100, 20, "app/ save")
	f.setTimer(110, 1, 200, true)
	f.fire(310, 10, 1, "app/ later")
	report, calls := f.run(t, replay.Question{CPU: 4})
	want(t, calls, "map[later:[340] save:[100]]")
	want(t, inp(report), "88ms")
}

func TestMessagesFormAChain(t *testing.T) {
	var f file
	f.task(10, 30, "app/ start")
	for i := range 3 {
		f.task(40+30*float64(i), 30, "app/ step")
	}
	f.task(500, 5, "app/ pushed")
	_, calls := f.run(t, replay.Question{CPU: 0.5})
	want(t, calls, "map[pushed:[500] start:[10] step:[25 40 55]]")
}

func TestASlowDeviceHasFewerFrames(t *testing.T) {
	var f file
	f.task(1, 1, "app/ start")
	f.add("RequestAnimationFrame", "I", 1.5, 0, `"id":0`)
	for i := range 60 {
		start := float64(i+1) * 1000 / 60
		f.add("RunTask", "X", start, 10, "")
		f.add("FireAnimationFrame", "X", start, 9, `"id":%d`, i)
		f.call(start, 9, "app/ draw")
		f.add("RequestAnimationFrame", "I", start+8, 0, `"id":%d`, i+1)
	}
	f.task(3000, 1, "app/ end")
	for q, frames := range map[*replay.Question]int{{CPU: 5}: 21, {CPU: 0.5, Hz: 120}: 119} {
		_, calls := f.run(t, *q)
		if draws := calls["draw"]; len(draws) < frames-1 || len(draws) > frames+1 || draws[len(draws)-1] > 1050 {
			t.Errorf("%+v draws %d times, at %v", *q, len(draws), draws)
		}
	}
}

func TestADebouncedTimerWaitsForTheLastInput(t *testing.T) {
	var f file
	f.click(100, 10, "app/ key")
	f.setTimer(105, 1, 100, true)
	f.click(150, 10, "app/ key")
	f.add("TimerRemove", "I", 154, 0, `"timerId":1`)
	f.setTimer(155, 2, 100, true)
	f.fire(255, 5, 2, "app/ search")
	f.click(270, 10, "app/ key")
	f.setTimer(275, 3, 100, true)
	f.fire(375, 5, 3, "app/ search")
	_, calls := f.run(t, replay.Question{CPU: 6})
	want(t, len(calls["search"]), "1")
}

func tagged() (f file) {
	f.task(10, 2, "tags.example/tag.js setUp")
	f.setTimer(11, 1, 300, false)
	f.fire(311, 100, 1, "app/ helper")
	f.add("EventTiming", "b", 320, 0,
		`"type":"click","interactionId":7,"duration":112,"timeStamp":0,"processingStart":91,"processingEnd":107`)
	f.task(411, 16, "app/ add")
	f.add("RunTask", "X", 427, 1, "")
	f.add("BeginMainThreadFrame", "I", 427, 0, "")
	return f
}

func TestWhatARemovedScriptQueuedNeverRuns(t *testing.T) {
	f := tagged()
	recorded, _ := f.run(t, replay.Question{})
	want(t, []any{inp(recorded), recorded.TotalBlocking}, "[112ms 50ms]")
	report, calls := f.run(t, replay.Question{Without: []string{"*/tag.js"}})
	want(t, []any{inp(report), calls}, "[24ms map[add:[320]]]")
}

func TestAFunctionCanBeScaledAndSplit(t *testing.T) {
	var f file
	f.click(100, 200, "app/ sort")
	scaled, _ := f.run(t, replay.Question{Scale: map[string]float64{"sort": 0.25}})
	split, _ := f.run(t, replay.Question{Split: map[string]time.Duration{"sort": 10 * ms}})
	want(t, []any{inp(scaled), inp(split), len(split.LongTasks), split.Work.Round(ms)}, "[56ms 16ms 0 202ms]")
	want(t, f.workload(t).Fixes(replay.Question{})[0].Question.Split, "map[sort:10ms]")
}

func TestWhatMatchesNothingIsAnError(t *testing.T) {
	f := tagged()
	for _, q := range []replay.Question{
		{Without: []string{"tag.js"}}, {Scale: map[string]float64{"Add": 1}},
		{Split: map[string]time.Duration{"add": 0}}, {CPU: -1},
	} {
		if err := f.workload(t).Run(q, func(trace.Event) {}); err == nil {
			t.Errorf("%+v is no error", q)
		}
	}
}

func FuzzReplay(f *testing.F) {
	seed := tagged()
	f.Add([]byte(seed.String()))
	f.Fuzz(func(_ *testing.T, text []byte) {
		if recording, err := chrome.Read(bytes.NewReader(text)); err == nil {
			w := replay.New(recording)
			w.Fixes(replay.Question{CPU: 2})
			w.Doubts()
		}
	})
}

func Example() {
	saved := tagged()
	recording, err := chrome.Read(strings.NewReader(saved.String()))
	if err != nil {
		panic(err)
	}
	var recorder jank.Recorder
	if err := replay.New(recording).Run(replay.Question{CPU: 4}, recorder.Read); err != nil {
		panic(err)
	}
	fmt.Println(len(recorder.Report().LongTasks), "long tasks")
	// Output: 2 long tasks
}
