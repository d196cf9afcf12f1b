package wpt_test

import (
	"testing"

	"github.com/loopsim/loopsim/wpt"
)

func FuzzExpectations(f *testing.F) {
	f.Add("# a\nb.html\nc.html \"d\" # e")
	f.Fuzz(func(_ *testing.T, text string) {
		_, _ = wpt.ParseExpectations(text)
	})
}
