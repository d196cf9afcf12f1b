package main

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkWorkloads is what default.pgo is a profile of: see docs/performance.md.
func BenchmarkWorkloads(b *testing.B) {
	folder := os.Getenv("JOURNEYS")
	if folder == "" {
		b.Skip("$JOURNEYS must be a folder from tools/journeys/prepare")
	}
	var journeys map[string]struct {
		Root, Page string
		Input      []string
	}
	text, err := os.ReadFile("../../tools/journeys/journeys.json")
	if err == nil {
		err = json.Unmarshal(text, &journeys)
	}
	if err != nil {
		b.Fatal(err)
	}
	var commands [][]string
	for _, j := range journeys {
		root := filepath.Join(folder, j.Root)
		args := []string{"jank", filepath.Join(root, j.Page), "--root", root, "--for", "6s", "--input", "700ms mark"}
		for _, action := range j.Input {
			args = append(args, "--input", "+500ms "+action)
		}
		commands = append(commands, args)
	}
	pages, _ := filepath.Glob("../../tools/bench/*.html")
	for _, page := range pages {
		commands = append(commands, []string{"run", page})
	}
	for b.Loop() {
		for _, args := range commands {
			if status := execute(b.Context(), args, nil, io.Discard, io.Discard); status != 0 {
				b.Errorf("%q ended with status %d", args, status)
			}
		}
	}
}
