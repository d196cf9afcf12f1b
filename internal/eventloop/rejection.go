package eventloop

// A Rejection is a promise that was rejected while it had no handler. A window and Node each have their own rules for
// announcing one.
type Rejection struct {
	Promise, Reason any
	// Describe returns the failure to record if the rejection stays unhandled, as an agent's exception.
	Describe func() error
	// Free, if set, lets go of Promise and Reason.
	Free func()

	// State is what the callback that rejected it carried.
	State any

	Handled     bool
	Outstanding bool // whether it has been announced as unhandled
}

// Release says that the loop has no more use for the promise and its reason.
func (r *Rejection) Release() {
	if r.Free != nil {
		r.Free()
	}
}
