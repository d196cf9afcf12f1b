package main

import (
	"fmt"
	"strings"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/node"
	"github.com/loopsim/loopsim/tasksources"
)

const profileNames = "spec, chromium, firefox, node or node10"

// withProfile returns the options with the profile of a name.
func withProfile(o loopsim.Options, name string) (loopsim.Options, error) {
	o.Node = node.Profile{}
	o.Profile = agent.Profile{}
	for _, profile := range []agent.Profile{agent.Spec(), agent.Chromium(), agent.Firefox()} {
		if strings.EqualFold(profile.Name, name) {
			o.Profile = profile
		}
	}
	for _, profile := range []node.Profile{node.Node24(), node.Node10()} {
		if strings.EqualFold(profile.Name, name) {
			o.Node = profile
		}
	}
	if profileOf(o) == "" {
		return o, fmt.Errorf("--profile %q: it must be %s", name, profileNames)
	}
	return o, nil
}

func profileOf(o loopsim.Options) string { return o.Profile.Name + o.Node.Name }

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
