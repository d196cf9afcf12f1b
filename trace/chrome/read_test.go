package chrome_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/loopsim/loopsim/trace/chrome"
)

// The page is in process 2. A busier iframe is in 3, and the page before in 1.
const savedEvents = `[
{"name":"thread_name","ph":"M","pid":2,"tid":5,"args":{"name":"CrRendererMain"}},
{"name":"thread_name","ph":"M","pid":3,"tid":5,"args":{"name":"CrRendererMain"}},
{"name":"TracingStartedInBrowser","ph":"I","ts":1000,"args":{"data":{"frames":[{"processId":1,"url":"about:blank"}]}}},
{"name":"FrameCommittedInBrowser","ph":"I","args":{"data":{"frame":"A","url":"https://shop.example/"}}},
{"name":"ProcessReadyInBrowser","ph":"I","args":{"data":{"frame":"A","processId":2}}},
{"name":"FrameCommittedInBrowser","ph":"I","args":{"data":{"processId":3,"url":"http://ad","frame":"B","parent":"A"}}},
{"name":"RunTask","ph":"X","ts":3000,"dur":4000,"tdur":3000,"pid":2,"tid":5,"args":{"data":"other"}},
{"name":"RunTask","ph":"X","ts":3000,"dur":9000,"pid":2,"tid":6},
{"name":"RunTask","ph":"X","ts":3000,"dur":9000,"pid":3,"tid":5},
{"name":"Profile","ph":"P","id":"0x1","pid":2,"tid":5,"args":{"data":{"startTime":3000}}},
{"name":"ProfileChunk","ph":"P","id":"0x1","pid":2,"tid":9,"args":{"data":{"timeDeltas":[1000],"cpuProfile":{
 "samples":[2],"nodes":[{"id":1},{"id":2,"parent":1,"callFrame":{"functionName":"f","url":"a.js","lineNumber":0}}]}}}}
]`

func zipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func TestEveryFormOfATraceIsRead(t *testing.T) {
	object := `{"metadata": {"a": [[1], {"traceEvents": 2}]}, "traceEvents": ` + savedEvents + `, "more": 1}`
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(object)
	pointed := regexp.MustCompile(`(": ?\d+)([,}])`).ReplaceAllString(savedEvents, "$1.0$2")
	for _, text := range []string{savedEvents, object, zipped(object), "\ufeff" + object, wide, pointed} {
		r, err := chrome.Read(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		task := chrome.Event{Name: "RunTask", Start: 2 * time.Millisecond, Duration: 4 * time.Millisecond}
		task.Blocked = time.Millisecond
		if r.URL != "https://shop.example/" || r.Others != 1 || len(r.Events) != 1 || r.Events[0] != task {
			t.Errorf("got %+v", r)
		}
		if s := r.Samples[0]; s.Time != 3*time.Millisecond || len(s.Stack) != 1 || s.Stack[0].Line != 1 {
			t.Errorf("got the sample %+v", s)
		}
	}
}

func TestWhatIsNoTraceIsNamed(t *testing.T) {
	packed := zipped(savedEvents)
	for text, want := range map[string]string{
		"":                     "empty or cut short",
		savedEvents[:500]:      "cut short",
		packed[:len(packed)/2]: "cut short",
		"<!doctype html>":      "not JSON",
		`{"log": {}}`:          "not a Chrome trace",
		`{"traceEvents": 1}`:   "not a Chrome trace",
		`[1, "a", {}]`:         "no tasks",
		`[{"name":"RunTask","ph":"X","dur":1e300}]`: "over an hour",
		`[{"name":"RunTask","ph":"X","dur":"40"}]`:  `the "dur" of a RunTask event cannot be a JSON string`,
	} {
		if _, err := chrome.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gives %v, want %s", text, err, want)
		}
	}
}
