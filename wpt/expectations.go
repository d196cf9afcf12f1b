package wpt

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Expectations are the known failures. For each test's ID they list the
// subtests that fail, or hold an empty list if any failure of it is expected.
type Expectations map[string][]string

// ParseExpectations reads one known failure a line: the ID of a test, and
// then the quoted name of a subtest if only that fails. A # starts a comment.
func ParseExpectations(text string) (Expectations, error) {
	known := Expectations{}
	for i, line := range strings.Split(text, "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0][0] == '#' {
			continue
		}
		id := "/" + strings.TrimPrefix(fields[0], "/")
		rest := strings.TrimSpace(strings.TrimSpace(line)[len(fields[0]):])
		if rest == "" || rest[0] == '#' {
			known[id] = slices.Clip(known[id])
			continue
		}
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil {
			return nil, fmt.Errorf("line %d: the name of a subtest must be in double quotes", i+1)
		}
		name, _ := strconv.Unquote(quoted)
		known[id] = append(known[id], name)
	}
	return known, nil
}

// Surprises describes each way in which a result is not as expected, unexpected passes too.
func (x Expectations) Surprises(r Result) (surprises []string) {
	failing, listed := x[r.Test]
	if listed && len(failing) == 0 {
		if r.Passed() {
			return []string{"it passes, and is listed as failing"}
		}
		return nil
	}
	if r.Status != OK {
		surprises = append(surprises, strings.TrimSpace(string(r.Status)+" "+r.Message))
	}
	for _, s := range r.Subtests {
		if expected := slices.Contains(failing, s.Name); s.Status != Pass && !expected {
			failure := fmt.Sprintf("%s %q: %s", s.Status, s.Name, s.Message)
			surprises = append(surprises, strings.TrimSuffix(failure, ": "))
		} else if s.Status == Pass && expected {
			surprises = append(surprises, fmt.Sprintf("%q passes, and is listed as failing", s.Name))
		}
	}
	return surprises
}

// WriteReport writes results in the wptreport format, which wpt.fyi reads. Its times are virtual.
func WriteReport(w io.Writer, profile string, results []Result) error {
	var total int64
	for _, r := range results {
		total += r.Duration
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	return encoder.Encode(map[string]any{
		"run_info":   map[string]string{"product": "loopsim", "profile": profile},
		"time_start": 0,
		"time_end":   total,
		"results":    results,
	})
}
