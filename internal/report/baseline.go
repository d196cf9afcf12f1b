package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Conditions are what a run's figures depend on, besides the page and the report's profile, hz and cpu.
type Conditions struct {
	Input     []string `json:"input"`
	Device    string   `json:"device,omitempty"`
	Display   string   `json:"display,omitempty"`
	Viewport  string   `json:"viewport"`
	LatencyMs float64  `json:"latencyMs"`
	Bandwidth int64    `json:"bitsPerSecond,omitempty"` // 0 for no limit
	Policy    string   `json:"policy"`
	// Locale and TimeZone are empty for en-US and UTC.
	Locale   string   `json:"locale,omitempty"`
	TimeZone string   `json:"timezone,omitempty"`
	URL      string   `json:"url,omitempty"`
	Mocks    []string `json:"mocks,omitempty"`
	HAR      string   `json:"har,omitempty"`     // a digest of what answered requests
	Storage  []string `json:"storage,omitempty"` // the names of what was seeded
	Seed     uint64   `json:"seed,omitempty"`
	Schedule string   `json:"schedule,omitempty"`
	ForMs    float64  `json:"forMs"`
	// Unfinished is whether that time ran out with work pending.
	Unfinished bool `json:"unfinished,omitempty"`
}

// A Change is a figure, or a condition of the run, in the baseline and now.
type Change struct {
	Name   string `json:"name"`
	Before string `json:"before"`
	After  string `json:"after"`
	// Trend is "differs" for a condition. For a figure it may also be "better", "worse", "same" or "not comparable".
	Trend string `json:"trend"`
}

const notComparable = "not comparable"

// compare adds what has changed since an earlier report, and reports whether the two can be compared. The gaps must
// have been judged.
func (j *Jank) compare(old *Jank) bool {
	obstacles := j.obstacles(old)
	j.Changes = obstacles
	if len(obstacles) == 0 {
		j.Deltas = deltas(old, j)
	}
	for _, f := range j.figures() {
		if f.ofPaint && (old.Cls == nil || j.Cls == nil) || f.name == "work" && old.WorkMs == nil {
			continue
		}
		before := f.of(old)
		after := f.of(j)
		c := Change{Name: f.label, Before: f.format(before), After: f.format(after)}
		switch {
		case len(obstacles) > 0:
			c.Trend = notComparable
		case c.Before == c.After:
			c.Trend = "same"
		case before == nil || after == nil:
			c.Trend = "differs"
		case *after < *before:
			c.Trend = "better"
		default:
			c.Trend = "worse"
		}
		j.Changes = append(j.Changes, c)
	}
	if old.Prices != j.Prices {
		const message = "The baseline is from other prices, so even the same page has other times; save it again"
		j.Notes = append(j.Notes, Note{Name: "baseline", Message: message})
	}
	if old.Conditions == nil {
		const message = "The baseline does not record its input or viewport; save it again to have them checked"
		j.Notes = append(j.Notes, Note{Name: "baseline", Message: message})
	}
	return len(obstacles) == 0
}

// CanBeBaseline reports whether the run has measured what it was meant to.
func (j *Jank) CanBeBaseline() bool { return len(j.Errors) == 0 && j.Unmeasured == "" }

// differences are the reasons, other than a change to the page, why the figures of two runs may differ.
type differences []Change

func (d *differences) add(name, before, after string) {
	*d = append(*d, Change{name, cmp.Or(before, "none"), cmp.Or(after, "none"), "differs"})
}

func (d *differences) check(name string, before, after any) {
	if before != after {
		d.add(name, fmt.Sprint(before), fmt.Sprint(after))
	}
}

// checkList shows two lists from the first item in which they differ.
func (d *differences) checkList(name string, before, after []string) {
	same := commonPrefix(before, after)
	d.check(name, strings.Join(before[same:], "; "), strings.Join(after[same:], "; "))
}

func (j *Jank) obstacles(old *Jank) (d differences) {
	d.check("prices", max(old.Prices, 1), max(j.Prices, 1))
	if old.Hz != 0 {
		d.check("settings", old.settings(), j.settings())
	}
	if old.Conditions != nil && j.Conditions != nil {
		d.checkConditions(old.Conditions, j.Conditions)
	} else {
		d.checkSignsOfInput(old, j)
	}
	if len(old.Errors) > 0 || len(j.Errors) > 0 {
		d.add("errors", strconv.Itoa(len(old.Errors)), strconv.Itoa(len(j.Errors)))
	}
	if old.Unmeasured != "" || j.Unmeasured != "" {
		d.add("unmeasured", old.Unmeasured, j.Unmeasured)
	}
	// A page that lost its data, or caught its own crash, does less work.
	for _, gap := range j.Gaps {
		if !gap.Allowed && !slices.ContainsFunc(old.Gaps, func(n Note) bool { return n.Name == gap.Name }) {
			d.add("new gap", "", gap.Name)
			break
		}
	}
	return d
}

func (j *Jank) settings() string {
	if j.Loop != nil {
		return fmt.Sprintf("%s, cpu %v", j.Profile, j.CPU)
	}
	if j.Conditions != nil && j.Conditions.Display != "" {
		return fmt.Sprintf("%s, display %s, cpu %v", j.Profile, j.Conditions.Display, j.CPU)
	}
	return fmt.Sprintf("%s, %v Hz, cpu %v", j.Profile, j.Hz, j.CPU)
}

func (d *differences) checkConditions(before, after *Conditions) {
	d.checkList("input", before.Input, after.Input)
	d.check("device", before.Device, after.Device)
	d.check("viewport", before.Viewport, after.Viewport)
	d.check("latency (ms)", before.LatencyMs, after.LatencyMs)
	d.check("bandwidth (bps)", before.Bandwidth, after.Bandwidth)
	d.check("policy", before.Policy, after.Policy)
	d.check("locale", before.Locale, after.Locale)
	d.check("time zone", before.TimeZone, after.TimeZone)
	d.check("url", before.URL, after.URL)
	d.checkList("mocks", before.Mocks, after.Mocks)
	d.check("har", before.HAR, after.HAR)
	d.checkList("storage", before.Storage, after.Storage)
	d.check("seed", before.Seed, after.Seed)
	d.check("schedule", before.Schedule, after.Schedule)
	if before.Unfinished || after.Unfinished {
		d.check("--for (ms)", before.ForMs, after.ForMs)
	}
}

// checkSignsOfInput compares what the input left in two reports, for one that does not record it.
func (d *differences) checkSignsOfInput(before, after *Jank) {
	describe := func(i Interaction) string { return i.Name + " on " + i.Document.target(i.Target) }
	if len(before.Interactions) > 0 || before.InpMs == nil || after.InpMs == nil {
		d.checkList("interactions", each(before.Interactions, describe), each(after.Interactions, describe))
	}
	if (before.StartMs == 0) != (after.StartMs == 0) {
		d.check("mark (ms)", before.StartMs, after.StartMs)
	}
}
