package timeline

import (
	"slices"
	"time"
)

// A NavigationType says how a document was come to.
//
// https://w3c.github.io/navigation-timing/#sec-performance-navigation-types
type NavigationType int

// The types, with the numbers of the older interface.
const (
	Navigate NavigationType = iota
	Reload
	BackForward
)

func (t NavigationType) String() string { return [...]string{"navigate", "reload", "back_forward"}[t] }

// A Navigation is how a document has come and loaded.
//
// https://w3c.github.io/navigation-timing/#sec-PerformanceNavigationTiming
type Navigation struct {
	*Resource

	Type  NavigationType
	Start time.Duration
	// Reached has the milestones that the document has reached since it came, such as "domInteractive".
	Reached map[string]time.Duration
}

// Milestones are the names of the times of a navigation, which no mark may have.
//
// https://w3c.github.io/navigation-timing/#the-performancetiming-interface
var Milestones = []string{
	"navigationStart", "unloadEventStart", "unloadEventEnd", "redirectStart", "redirectEnd", "fetchStart",
	"domainLookupStart", "domainLookupEnd", "connectStart", "connectEnd", "secureConnectionStart", "requestStart",
	"responseStart", "responseEnd", "domLoading", "domInteractive", "domContentLoadedEventStart",
	"domContentLoadedEventEnd", "domComplete", "loadEventStart", "loadEventEnd",
}

func isMilestone(name string) bool { return slices.Contains(Milestones, name) }

// Milestone returns one of the resource's times by its name, or [Never].
func (r *Resource) Milestone(name string) time.Duration {
	switch name {
	case "redirectStart":
		return r.RedirectStart
	case "redirectEnd":
		return r.RedirectEnd
	case "fetchStart":
		return r.FetchStart
	case "domainLookupStart", "domainLookupEnd", "connectStart", "connectEnd", "requestStart":
		return r.RequestStart
	case "secureConnectionStart":
		return r.SecureStart
	case "responseStart", "finalResponseHeadersStart":
		return r.ResponseStart
	case "responseEnd":
		return r.ResponseEnd
	}
	return Never
}

// Milestone returns the time of one of [Milestones], or [Never].
func (n *Navigation) Milestone(name string) time.Duration {
	switch at, reached := n.Reached[name]; {
	case reached:
		return max(at, n.ResponseEnd)
	case name == "navigationStart":
		return n.Start
	case name == "domLoading":
		return n.ResponseEnd
	}
	return n.Resource.Milestone(name)
}
