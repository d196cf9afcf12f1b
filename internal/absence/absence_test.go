package absence

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/trace"
)

// A script is one task of a page.
type script func(w Watcher, emit func(trace.Payload))

type fakeRun struct {
	tasks   []script
	watcher Watcher
	read    trace.Reader
}

func (*fakeRun) Err() error { return nil }
func (*fakeRun) Close()     {}

func (r *fakeRun) StepBy(time.Duration) bool {
	if len(r.tasks) == 0 {
		return false
	}
	r.tasks[0](r.watcher, func(data trace.Payload) { r.read(trace.Event{Data: data}) })
	r.tasks = r.tasks[1:]
	r.read(trace.Event{Data: trace.TaskEnd{}})
	return true
}

// inquire returns the gaps of a page, and how many trials they took.
func inquire(tasks ...script) (gaps []string, trials int) {
	q := &Inquiry{
		Rerun: func(w Watcher, _ *Replay, read trace.Reader) Rerun { return &fakeRun{tasks, w, read} },
		Gap:   func(_ *trace.Site, gap trace.Gap) { gaps = append(gaps, gap.Name) },
	}
	for own := (&fakeRun{tasks, q, q.Read}); own.StepBy(0); {
		continue
	}
	q.Decide(Progress{Idle: time.Second})
	return gaps, q.trials
}

func looks(api string) script {
	return func(w Watcher, _ func(trace.Payload)) { w.LookedFor(api, nil) }
}

func uses(api string) script {
	return func(w Watcher, _ func(trace.Payload)) {
		if w.LookedFor(api, nil) {
			w.Used(api, nil)
		}
	}
}

func reports(api string) script {
	return func(w Watcher, emit func(trace.Payload)) {
		emit(trace.Console{Text: fmt.Sprint(w.LookedFor(api, nil))})
	}
}

func TestFindings(t *testing.T) {
	for want, tasks := range map[string][]script{
		"[] 0":            nil,
		"[] 1":            {looks("a"), looks("b")},
		"[api:b api:c] 3": {looks("a"), uses("b"), uses("c")},
		"[api:c] 5":       {looks("a"), looks("b"), reports("c"), looks("d")},
	} {
		if got := fmt.Sprint(inquire(tasks...)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWhatIsLeftAfterTheLastTrialIsAGap(t *testing.T) {
	tasks := []script{looks("innocent")}
	for i := range 2 * maxTrials {
		tasks = append(tasks, uses(fmt.Sprint(i)))
	}
	gaps, trials := inquire(tasks...)
	if len(gaps) != len(tasks) || trials != maxTrials || !slices.Contains(gaps, "api:innocent") {
		t.Errorf("%d trials found %v", trials, gaps)
	}
}

func TestAReplayAnswersAsTheProgramDid(t *testing.T) {
	var j Journal
	choice := core.Choice{Kind: core.NextTask, Candidates: make([]core.Candidate, 5)}
	chooser := j.Chooser(core.Seeded(1))
	answers := []int{chooser.Choose(choice), chooser.Choose(choice), chooser.Choose(choice)}
	intercept := j.Intercept(func(network.Request) *network.Response {
		next := network.Sequence(network.Message{Code: 1}, network.Message{Code: 2})
		return &network.Response{Status: 201, Next: next}
	})
	intercept(network.Request{URL: "/feed?at=10"}).Next()

	replay := j.replay()
	for _, want := range append(answers, 0) {
		if got := replay.Choose(choice); got != want {
			t.Errorf("chose %d, want %d", got, want)
		}
	}
	response := replay.Intercept(network.Request{URL: "/feed?at=11"})
	if first, _ := response.Next(); response.Status != 201 || first.Code != 1 || replay.outran {
		t.Errorf("got %v, then %v", response, first)
	}
	if _, more := response.Next(); more || !replay.outran {
		t.Error("the replay had a message that the page has not got yet")
	}
}
