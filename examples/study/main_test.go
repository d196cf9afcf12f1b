package main

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestResultsAreCurrent(t *testing.T) {
	var got strings.Builder
	if _, err := study(&got); err != nil {
		t.Fatal(err)
	}
	want, _ := os.ReadFile("results.csv")
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("results.csv is out of date (-file +now):\n%s", diff)
	}
}
