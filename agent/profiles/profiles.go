// Package profiles finds the built-in profiles by name, and reads and writes profiles as JSON files.
//
// A file names a built-in profile as its base, and lists what differs. docs/profiles.md has the format.
package profiles

import (
	"strings"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/agent/node"
	"github.com/loopsim/loopsim/agent/noise"
)

// A Profile has the options that a file can set. Either Browser or Node has a name, which is that of the base.
type Profile struct {
	Browser agent.Profile
	Node    node.Profile
	Prices  cost.Prices
	Noise   noise.Model

	// Variant is the profile's name among the variants of its file, or "" for the file's own.
	Variant string
}

// Base returns the name of the built-in profile that this one is, or starts from.
func (p Profile) Base() string { return p.Browser.Name + p.Node.Name }

func builtIn() []Profile {
	return []Profile{
		{Browser: agent.Spec()}, {Browser: agent.Chromium()}, {Browser: agent.Firefox()}, {Browser: agent.WebKit()},
		{Node: node.Node24()}, {Node: node.Node10()},
	}
}

// Names returns the names of the built-in profiles.
func Names() (names []string) {
	for _, p := range builtIn() {
		names = append(names, p.Base())
	}
	return names
}

// Named returns a built-in profile, whatever the case of its name.
func Named(name string) (_ Profile, ok bool) {
	for _, p := range builtIn() {
		if strings.EqualFold(p.Base(), name) {
			p.Prices = cost.Default()
			p.Noise = noise.Default()
			return p, true
		}
	}
	return Profile{}, false
}
