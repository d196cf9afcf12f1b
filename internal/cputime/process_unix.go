//go:build unix

package cputime

import (
	"syscall"
	"time"
)

// process returns the processor time that the process has used.
func process() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on wrong arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
