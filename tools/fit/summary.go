package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// summarize prints each observation, and then the errors of each group.
func summarize(all []observation, p prices) {
	misses := map[string][]float64{}
	for _, o := range all {
		group := "fitted, " + o.group
		if o.holdout {
			group = "held out, " + o.group
		}
		modelled := max(o.modelled(p), 0.1)
		misses[group] = append(misses[group], math.Log(o.recorded/modelled))
		fmt.Printf("%-24s %-50s recorded %7.1f ms, modelled %7.1f ms\n", group, o.name, o.recorded, modelled)
	}
	fmt.Printf("\n%-24s %5s %8s %8s %8s  %s\n", "", "count", "typical", "worst", "lean", "four in five")
	for _, group := range slices.Sorted(maps.Keys(misses)) {
		logs := slices.Sorted(slices.Values(misses[group]))
		n := len(logs)
		var size, lean float64
		for _, miss := range logs {
			size += math.Abs(miss) / float64(n)
			lean += miss / float64(n)
		}
		worst := max(-logs[0], logs[n-1])
		fmt.Printf("%-24s %5d %8.2f %8.2f %8.2f  %.2f to %.2f\n", group, n,
			math.Exp(size), math.Exp(worst), math.Exp(lean), math.Exp(logs[n/10]), math.Exp(logs[n-1-n/10]))
	}
}
