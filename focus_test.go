package loopsim_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
)

// byAgent groups console lines by the agent that printed them, since the order between agents is open. The answers
// to a report come in messages, whose order is left open too.
func byAgent(lines []string) []string {
	key := func(line string) string {
		name, rest, _ := strings.Cut(line, " ")
		switch {
		case strings.HasPrefix(rest, "has "):
			return "report " + name
		case name == "C":
			return "cross-origin"
		}
		return ""
	}
	byKey := func(a, b string) int { return strings.Compare(key(a), key(b)) }
	return slices.SortedStableFunc(slices.Values(lines), byKey)
}

// TestFocusAcrossFrames replays what Chromium 156 printed. In its record, a line that is not indented is "go PAGE",
// "js SCRIPT" or an input, and the indented lines after it are the console's, up to the end of a report.
func TestFocusAcrossFrames(t *testing.T) {
	files := os.DirFS("testdata/frames")
	record, err := fs.ReadFile(files, "chromium.txt")
	if err != nil {
		t.Fatal(err)
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	options := loopsim.Options{Profile: agent.Chromium(), Maps: map[string]fs.FS{"http://other.test/": files}}
	var page *loopsim.Page
	for entry := range strings.Lines(strings.ReplaceAll(string(record), "\n\t", "\t")) {
		want := strings.Split(strings.TrimSpace(entry), "\t")
		command := want[0]
		verb, argument, _ := strings.Cut(command, " ")
		if verb == "go" {
			page, err = loopsim.Load(t.Context(), files, argument, options)
			must(err)
			t.Cleanup(page.Close)
		}
		printed := len(page.Console())
		if verb == "js" {
			must(page.Eval(argument+"; 0", nil))
		} else if verb != "go" {
			must(page.Input("+0ms " + command))
		}
		must(page.RunUntil(page.Now() + time.Second))
		must(page.Eval("postMessage('report')", nil))
		must(page.RunUntil(page.Now() + time.Second))
		// The recording's mouse was Puppeteer's, which reaches only the process that it hits.
		got := slices.DeleteFunc(byAgent(page.Console()[printed:]), func(line string) bool {
			return strings.HasPrefix(line, "top mouseover c ")
		})
		if !slices.Equal(got, byAgent(want[1:])) || len(page.Errors()) > 0 {
			t.Errorf("%s:\n got %q\nwant %q\n%v", command, got, byAgent(want[1:]), page.Errors())
		}
	}
}
