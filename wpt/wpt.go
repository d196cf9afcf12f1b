// Package wpt holds the recorded conformance cases.
package wpt
