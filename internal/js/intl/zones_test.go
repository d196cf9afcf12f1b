package intl

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestZonesIgnoreTheMachine(t *testing.T) {
	// Package time would read this file, which says that the zone is UTC.
	const header = "TZif\x00" + "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
	const counts = "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x04"
	folder := t.TempDir()
	data := header + counts + "\x00\x00\x00\x00\x00\x00" + "UTC\x00"
	if err := os.WriteFile(filepath.Join(folder, "Japan"), []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("ZONEINFO", folder)
	for name, hours := range map[string]int{"Japan": 9, "america/new_york": -5, "+02:00": 2} {
		zone, err := LoadZone(name)
		if err != nil {
			t.Fatal(err)
		}
		if _, offset := time.Date(2025, 1, 1, 0, 0, 0, 0, zone).Zone(); offset != hours*3600 {
			t.Errorf("%s is %d s from UTC", name, offset)
		}
	}
	for _, name := range []string{"", "Local", "localtime", "America", "../Japan"} {
		if _, err := LoadZone(name); err == nil {
			t.Errorf("%q is a zone", name)
		}
	}
}
