package main

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestResultsAreCurrent(t *testing.T) {
	rows, err := study()
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	_ = grid.WriteSummary(&got, rows)
	want, _ := os.ReadFile("results.csv")
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("results.csv is out of date (-file +now):\n%s", diff)
	}
}
