package trace

import "time"

// UserTiming is a script's performance.mark or performance.measure. Its times are the script's own choice, so they may
// lie before or after the event, and a measure may end before it starts. A mark ends where it starts.
type UserTiming struct {
	Name    string        `json:"name"`
	Measure bool          `json:"measure,omitzero"`
	Start   time.Duration `json:"startNs"`
	End     time.Duration `json:"endNs"`
}

func (UserTiming) kind() string { return "user timing" }
