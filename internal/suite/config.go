// Package suite reads the config file of loopsim test, and turns it into runs of loopsim jank.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/agent/input"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/report"
)

// A Config is a project's journeys. Its paths are relative to its file.
type Config struct {
	Schema string `json:"$schema,omitempty"`
	Settings
	Baselines string             `json:"baselines,omitempty"`
	Journeys  map[string]Journey `json:"journeys"`
}

// Settings are those of all journeys, or of one.
type Settings struct {
	Page    string   `json:"page,omitempty"`
	URL     string   `json:"url,omitempty"`
	Devices []string `json:"devices,omitempty"`
	Mocks   []string `json:"mocks,omitempty"`
	Budgets []string `json:"budgets,omitempty"`
	Allow   []string `json:"allow,omitempty"`
	Flags   []string `json:"flags,omitempty"`
}

// A Journey is what a user does on one visit.
type Journey struct {
	Settings
	Input     []string `json:"input,omitempty"`
	InputFile string   `json:"inputFile,omitempty"`
}

// A Case is one journey on one device, with all the settings that apply to it.
type Case struct {
	Journey
	Name, Device string
	Baseline     string // the path of its stored report
}

// Title names a case in a summary.
func (c Case) Title() string {
	if c.Device == "" {
		return c.Name
	}
	return c.Name + " on " + c.Device
}

var unsafeInNames = lazy.Regexp(`[^\pL\pN_-]+`)

// Stem is the name of the case's files, without an extension. It is in lower case, since some disks ignore case.
func (c Case) Stem() string {
	stem := strings.ToLower(unsafeInNames().ReplaceAllString(c.Name, "-"))
	return strings.TrimSuffix(stem+"."+unsafeInNames().ReplaceAllString(c.Device, "-"), ".")
}

// Cases returns the config's runs, in order of their names.
func (c *Config) Cases() (cases []Case, err error) {
	if len(c.Journeys) == 0 {
		return nil, errors.New(`it has no "journeys"`)
	}
	stems := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(c.Journeys)) {
		j := c.Journeys[name]
		if j.Settings, err = c.overriddenBy(j.Settings); err == nil {
			err = j.check()
		}
		if err != nil {
			return nil, fmt.Errorf("journey %q: %w", name, err)
		}
		for _, device := range j.Devices {
			next := Case{Journey: j, Name: name, Device: device}
			if other, taken := stems[next.Stem()]; taken {
				return nil, fmt.Errorf("%q and %q would share a baseline; rename one", other, next.Title())
			}
			stems[next.Stem()] = next.Title()
			next.Baseline = filepath.Join(cmp.Or(c.Baselines, "baselines"), next.Stem()+".json")
			cases = append(cases, next)
		}
	}
	return cases, nil
}

// overriddenBy returns the settings of a journey. Its mocks are tried first, and its budgets replace those of the same
// figure and kind.
func (s Settings) overriddenBy(own Settings) (Settings, error) {
	merged := Settings{
		Page:    cmp.Or(own.Page, s.Page),
		URL:     cmp.Or(own.URL, s.URL),
		Devices: []string{""},
		Mocks:   slices.Concat(own.Mocks, s.Mocks),
		Allow:   slices.Concat(s.Allow, own.Allow),
		Flags:   slices.Concat(s.Flags, own.Flags),
	}
	for _, devices := range [][]string{s.Devices, own.Devices} {
		if len(devices) > 0 {
			merged.Devices = devices
		}
	}
	type kind struct {
		name       string
		isRelative bool
	}
	seen := map[kind]bool{}
	for _, text := range slices.Concat(own.Budgets, s.Budgets) {
		budget, err := report.ParseBudget(text)
		if err != nil {
			return merged, fmt.Errorf("the budget %w", err)
		}
		if k := (kind{budget.Name, budget.Relative != ""}); !seen[k] {
			seen[k] = true
			merged.Budgets = append(merged.Budgets, text)
		}
	}
	return merged, nil
}

func (j Journey) check() error {
	if j.Page == "" {
		return errors.New(`it needs a "page", of its own or for all journeys`)
	}
	for _, line := range j.Input {
		if _, err := input.Parse(line); err != nil {
			return fmt.Errorf("the input %w", err)
		}
	}
	return nil
}

// NeedsBaseline reports whether one of the case's budgets is relative.
func (c Case) NeedsBaseline() bool { return slices.ContainsFunc(c.Budgets, isRelative) }

func isRelative(text string) bool {
	budget, _ := report.ParseBudget(text)
	return budget.Relative != ""
}

// Arguments returns those of loopsim jank, but for the page. Without a baseline it leaves out the relative budgets.
func (c Case) Arguments(withBaseline bool) (args []string) {
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				args = append(args, "--"+flag+"="+value)
			}
		}
	}
	add("url", c.URL)
	add("device", c.Device)
	add("input-file", c.InputFile)
	add("input", c.Input...)
	add("mock", c.Mocks...)
	add("allow", c.Allow...)
	if withBaseline {
		add("baseline", c.Baseline)
		add("budget", c.Budgets...)
	} else {
		add("budget", slices.DeleteFunc(slices.Clone(c.Budgets), isRelative)...)
	}
	return append(args, c.Flags...)
}

// Paths returns every word of the case that may name one of its files.
func (c Case) Paths() []string {
	words := strings.FieldsFunc(strings.Join(slices.Concat(c.Mocks, c.Flags), " "), func(r rune) bool {
		return r == ' ' || r == '='
	})
	return append(words, c.Page, filepath.Join(c.Page, "index.html"), c.InputFile, c.Baseline)
}
