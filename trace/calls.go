package trace

// Calls says how often each function has been called since the last such event. One follows each callback that the
// loop has run, with its microtasks.
type Calls struct {
	Counts []CallCount `json:"counts"`
}

// A CallCount is the number of calls of one function.
type CallCount struct {
	Function *Site `json:"function"` // where it is defined
	Count    int   `json:"count"`
}

func (Calls) kind() string { return "calls" }
