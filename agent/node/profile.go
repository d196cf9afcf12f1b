package node

// A Profile is a version of Node. The zero value of each rule is today's behaviour.
type Profile struct {
	Name string
	// DrainPerList drains ticks and microtasks once for each timer list and once
	// for the whole check phase, rather than after every timer and immediate.
	DrainPerList bool
	// HandlePerList gives each timer list, and each unref'd timer, a libuv timer of its own.
	HandlePerList bool
	// TimersFirst starts each turn with its timers, where libuv since 1.45 ends with them.
	TimersFirst bool
	// ShutdownInPoll completes a socket's end in the poll phase, rather than among the pending callbacks.
	ShutdownInPoll bool
	// RejectionsOnlyWarn keeps an unhandled rejection from ending the process.
	RejectionsOnlyWarn bool
	// OldLanguage is for script engines: await takes three jobs, and there are no ES modules or web globals.
	OldLanguage bool
}

// Node24 follows Node 24, with libuv 1.52.
func Node24() Profile { return Profile{Name: "node"} }

// Node10 follows Node 10.22, with libuv 1.39.
func Node10() Profile {
	return Profile{
		Name: "node10", DrainPerList: true, HandlePerList: true, TimersFirst: true,
		ShutdownInPoll: true, RejectionsOnlyWarn: true, OldLanguage: true,
	}
}
