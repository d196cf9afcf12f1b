package abort

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/trace"
)

func TestAbort(t *testing.T) {
	for _, test := range []struct {
		name   string
		follow map[rune]string // the signals that c, d and e follow
		abort  string
		want   string // an algorithm in upper case, and a listener with the reason that it saw
	}{
		{"once", nil, "aa", "A a:a"},
		{"dependents by age", map[rune]string{'c': "a", 'd': "ba"}, "a", "A a:a C c:a D d:a"},
		{"the first source wins", map[rune]string{'c': "ab"}, "ba", "B b:b C c:b A a:a"},
		{"a chain is flat", map[rune]string{'c': "a", 'd': "c", 'e': "a"}, "a", "A a:a C c:a D d:a E e:a"},
		{"a source counts once", map[rune]string{'c': "aa", 'd': "ca"}, "a", "A a:a C c:a D d:a"},
	} {
		var log []string
		signals := map[rune]*Signal{}
		for _, name := range "abcde" {
			s := &Signal{}
			signals[name] = s
			var sources []*Signal
			for _, source := range test.follow[name] {
				sources = append(sources, signals[source])
			}
			if sources != nil {
				s.Follow(sources...)
			}
			s.On("abort", func(*dom.Event) { log = append(log, fmt.Sprintf("%c:%c", name, s.Reason())) })
			s.OnAbort(func() { log = append(log, strings.ToUpper(string(name))) })
			s.OnAbort(func() { log = append(log, "removed") })()
		}
		host := agent.New(agent.Options{}).Global.Host()
		for _, name := range test.abort {
			signals[name].Abort(host, name)
		}
		if got := strings.Join(log, " "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestTimeoutIsPendingUntilItFires(t *testing.T) {
	a := agent.New(agent.Options{})
	s := Timeout(a.Global, time.Second, func(*Signal) any { return a.Now().Truncate(time.Second) })
	if !s.HasPendingActivity() {
		t.Error("it has no pending activity")
	}
	_ = a.Run()
	if s.Reason() != time.Second || s.HasPendingActivity() {
		t.Errorf("the reason is %v, and pending is %v", s.Reason(), s.HasPendingActivity())
	}
}

func TestALongLivedSignalKeepsNothingThatIsOver(t *testing.T) {
	a := agent.New(agent.Options{})
	for name, use := range map[string]func(*Signal){
		"an operation that ended": func(s *Signal) { s.Watch(a.Global, func() {})() },
		"an operation of a removed frame": func(s *Signal) {
			frame := a.Window.NewFrame(trace.Document{}, nil)
			s.Watch(frame.Global, func() {})
			frame.Discard()
		},
		"a dropped dependent": func(s *Signal) {
			d := &Signal{}
			d.Follow(s)
			d.Dropped()
		},
		"a dependent that another source aborted": func(s *Signal) {
			other := &Signal{}
			new(Signal).Follow(s, other)
			other.Abort(a.Global.Host(), "why")
		},
	} {
		s := &Signal{}
		use(s)
		if s.algorithms.Len() > 0 || s.dependents.Len() > 0 {
			t.Errorf("%s is still listed", name)
		}
	}
}
