package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

// A Result is how one journey of loopsim test has ended.
type Result struct {
	Title  string
	Report *Jank // nil if it did not run
	Passed bool
	// Fault is why it fails, if its report does not say.
	Fault string
}

// Results are those of a config file.
type Results []Result

// Failed returns how many have not passed.
func (all Results) Failed() (count int) {
	for _, r := range all {
		if !r.Passed {
			count++
		}
	}
	return count
}

func (all Results) verdict() string {
	if all.Failed() == 0 {
		return Count(len(all), "journey") + " passed"
	}
	return fmt.Sprintf("%d of %s failed", all.Failed(), Count(len(all), "journey"))
}

// columns are the figures of a summary.
var columns = []string{"inp", "work", "tbt", "lcp", "cls"}

// table returns a row of headings, and one for each result.
func (all Results) table() [][]string {
	rows := [][]string{{"", "journey"}}
	for _, r := range all {
		rows = append(rows, []string{map[bool]string{true: "ok", false: "FAIL"}[r.Passed], Brief(r.Title, 60)})
	}
	for _, name := range columns {
		f, _ := figureNamed(name)
		rows[0] = append(rows[0], f.label)
		for i, r := range all {
			rows[i+1] = append(rows[i+1], r.cell(f))
		}
	}
	return rows
}

func (r Result) cell(f figure) string {
	if r.Report == nil || f.of(r.Report) == nil {
		return "-"
	}
	for _, c := range r.Report.Changes {
		if c.Name == f.label && (c.Trend == "better" || c.Trend == "worse") {
			return strings.TrimSuffix(c.Before, " ms") + " → " + c.After
		}
	}
	return f.format(f.of(r.Report))
}

// explanation says why a journey has failed, and what caused that.
func (r Result) explanation(style Style) string {
	w := &writer{Style: style}
	if r.Fault != "" {
		w.line("%s", w.Red(Brief(r.Fault, 400)))
	}
	if j := r.Report; j != nil {
		w.doubts(j)
		w.verdicts(slices.DeleteFunc(slices.Clone(j.Budgets), func(v Verdict) bool { return v.Result == "met" }))
		w.changes(slices.DeleteFunc(slices.Clone(j.Changes), func(c Change) bool { return c.Trend == "same" }))
		w.deltas(j.Deltas)
		if len(j.Deltas) == 0 {
			w.mostWork(j)
		}
		w.remarks(j.Notes)
	}
	return strings.ReplaceAll(strings.Trim(w.String(), "\n"), "\n\n\n", "\n\n")
}

// Text returns the summary for a terminal.
func (all Results) Text(style Style) string {
	w := &writer{Style: style}
	for _, r := range all {
		if !r.Passed {
			w.line("%s\n\n%s\n", w.Bold("== "+Brief(r.Title, 100)), r.explanation(style))
		}
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range all.table() {
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_ = table.Flush() // into a string
	colour := w.Green
	if all.Failed() > 0 {
		colour = w.Red
	}
	w.line("\n%s", colour(all.verdict()))
	return w.String()
}

// WriteMarkdown writes the summary as a comment for a pull request.
func (all Results) WriteMarkdown(out io.Writer) error {
	// GitHub refuses a comment of over 65,536 characters.
	const room = 60_000
	w := &writer{}
	w.line("### loopsim: %s\n", all.verdict())
	for i, row := range all.table() {
		if i > 0 {
			row[1] = codeSpan(row[1])
		}
		w.line("| %s |", strings.Join(row, " | "))
		if i == 0 {
			w.line("| --- | --- |%s", strings.Repeat(" --: |", len(columns)))
		}
	}
	for _, r := range all {
		// In an indented block a page's text is never markup.
		block := "    " + strings.ReplaceAll(r.explanation(Style{}), "\n", "\n    ")
		if !r.Passed && w.Len()+len(block) < room {
			w.line("\n#### %s\n\n%s", codeSpan(Brief(r.Title, 100)), block)
		}
	}
	_, err := io.WriteString(out, w.String())
	return err
}

func codeSpan(text string) string {
	return "`" + strings.NewReplacer("`", "'", "|", `\|`).Replace(text) + "`"
}

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes the results as JUnit XML.
func (all Results) WriteJUnit(out io.Writer) error {
	suite := junitSuite{Name: "loopsim", Tests: len(all), Failures: all.Failed()}
	for _, r := range all {
		c := junitCase{Name: Brief(r.Title, 200), Class: "loopsim"}
		if !r.Passed {
			c.Failure = &junitFailure{Brief(cmp.Or(r.Fault, r.reason()), 200), r.explanation(Style{})}
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, _ := xml.MarshalIndent(suite, "  ", "  ") // strings and numbers cannot fail
	_, err := fmt.Fprintf(out, "%s<testsuites>\n%s\n</testsuites>\n", xml.Header, text)
	return err
}

// reason returns the first thing in a report that fails it.
func (r Result) reason() string {
	if r.Report == nil {
		return ""
	}
	if len(r.Report.Errors) > 0 {
		return r.Report.Errors[0].Message
	}
	for _, v := range r.Report.Budgets {
		if v.Result != "met" {
			return "the " + v.Name + " budget is " + v.Result
		}
	}
	return r.Report.Unmeasured
}
