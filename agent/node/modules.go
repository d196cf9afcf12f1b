package node

// RejectMain reports that the main script, an ES module, has failed. Node raises that at once,
// where another rejection waits for the end of the drain.
func (l *Loop) RejectMain(err error) { l.uncaught(err, "unhandledRejection") }
