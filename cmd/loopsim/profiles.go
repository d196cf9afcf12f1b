package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/profiles"
	"github.com/loopsim/loopsim/tasksources"
)

const profileNames = "spec, chromium, firefox, webkit, node, node10 or a .json file"

func profileCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "profile PROFILE",
		Short: "Print every setting of a profile, as a file to edit and give to --profile",
		Long:  "Print the policy, rules, noise and prices of a profile as JSON. PROFILE is\n" + profileNames + ".",
		Example: `  loopsim profile chromium > mine.json
  loopsim run page.html --profile mine.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("profile needs one PROFILE: " + profileNames)
			}
			p, err := findProfile(args[0])
			if err != nil {
				return fmt.Errorf("%q: %w", args[0], err)
			}
			text, err := p.Format()
			out := newOutput(cmd)
			_, _ = out.out.Write(text) // a failed write shows when the output is finished
			return out.finish(err)
		},
	}
}

// profileFile splits a name such as "mine.json#slow". The file is "" if the name is not of one.
func profileFile(name string) (file, variant string) {
	isFile := func(name string) bool { return strings.EqualFold(filepath.Ext(name), ".json") }
	if i := strings.LastIndex(name, "#"); i >= 0 && isFile(name[:i]) {
		return name[:i], name[i+1:]
	}
	if isFile(name) {
		return name, ""
	}
	return "", ""
}

func readProfiles(file string) ([]profiles.Profile, error) {
	text, err := readText(file)
	if err != nil {
		return nil, cause(err)
	}
	return profiles.Parse([]byte(text))
}

func findProfile(name string) (profiles.Profile, error) {
	if p, ok := profiles.Named(name); ok {
		return p, nil
	}
	file, variant := profileFile(name)
	if file == "" {
		return profiles.Profile{}, errors.New("it must be " + profileNames)
	}
	all, err := readProfiles(file)
	if err != nil {
		return profiles.Profile{}, err
	}
	i := slices.IndexFunc(all, func(p profiles.Profile) bool { return p.Variant == variant })
	if i < 0 {
		return profiles.Profile{}, fmt.Errorf("the file has no variant %q", variant)
	}
	return all[i], nil
}

// withVariants follows each file among some names with its variants.
func withVariants(names []string, outputs *outputFiles) (all []string) {
	for _, name := range names {
		name = strings.TrimSpace(name)
		all = append(all, name)
		outputs.protectProfile(name)
		if file, _ := profileFile(name); file != name {
			continue
		}
		inFile, _ := readProfiles(name) // a fault shows when the profile is used
		for _, p := range inFile {
			if p.Variant != "" {
				all = append(all, name+"#"+p.Variant)
			}
		}
	}
	return all
}

func (o *outputFiles) protectProfile(name string) {
	file, _ := profileFile(name)
	o.protectPaths(file)
}

// withProfile returns the options with the profile of a name.
func withProfile(o loopsim.Options, name string) (loopsim.Options, error) {
	p, err := findProfile(name)
	if err != nil {
		return o, fmt.Errorf("--profile %q: %w", name, err)
	}
	o.Profile = p.Browser
	o.Node = p.Node
	o.Prices = &p.Prices
	o.Noise = p.Noise
	switch file, _ := profileFile(name); {
	case file != "" && o.Node.Name != "":
		o.Node.Name = name
	case file != "":
		o.Profile.Name = name
	}
	return o, nil
}

func profileOf(o loopsim.Options) string { return o.Profile.Name + o.Node.Name }

// profileVersion names a browser's profile in a report. For a file it adds a digest of the settings, so that a
// baseline is not compared across an edit.
func profileVersion(o loopsim.Options) string {
	name := profileOf(o)
	if file, _ := profileFile(name); file == "" {
		return name
	}
	p := profiles.Profile{Browser: o.Profile, Prices: *o.Prices, Noise: o.Noise}
	p.Browser.Name = "spec" // the base leaves no mark once every setting is listed
	if o.Node.Name != "" {
		p = profiles.Profile{Node: o.Node, Prices: *o.Prices, Noise: o.Noise}
		p.Node.Name = "node"
	}
	settings, _ := p.Format() // they came from a file, so they have one
	return fmt.Sprintf("%s@%.4x", filepath.Base(name), sha256.Sum256(settings))
}

const (
	ownPolicy   = "profile"
	policyNames = ownPolicy + ", oldest, priority, strict or input75"
)

// policyOf returns the policy of a name, or nil for the profile's own.
func policyOf(name string) (tasksources.Policy, error) {
	policy, ok := map[string]tasksources.Policy{
		ownPolicy:  nil,
		"oldest":   tasksources.OldestFirst{},
		"priority": tasksources.HighestFirst{},
		"strict":   tasksources.StrictPriority{},
		"input75":  tasksources.Share{Source: tasksources.UserInteraction, Percent: 75},
	}[strings.ToLower(name)]
	if !ok {
		return nil, fmt.Errorf("--policy %q: it must be %s", name, policyNames)
	}
	return policy, nil
}
