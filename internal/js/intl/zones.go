package intl

import (
	"archive/zip"
	_ "embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"time"
)

// database is IANA's time zone database, which is in the public domain, as Go packs it.
// [time.LoadLocation] would prefer the machine's own, even with package time/tzdata linked in.
//
//go:generate cp $GOROOT/lib/time/zoneinfo.zip .
//go:embed zoneinfo.zip
var database string

// LoadZone returns the time zone of an offset, or of a name in any letter case.
//
// https://tc39.es/ecma402/#sec-getavailablenamedtimezoneidentifier
func LoadZone(name string) (*time.Location, error) {
	if strings.EqualFold(name, "UTC") || strings.EqualFold(name, "GMT") {
		return time.UTC, nil
	}
	if t, err := time.Parse("-07:00", name); err == nil {
		_, offset := t.Zone()
		return time.FixedZone(name, offset), nil
	}
	if zone, ok := loadedZones.Load(strings.ToLower(name)); ok {
		return zone.(*time.Location), nil
	}
	zone, err := readZone(name)
	if err != nil {
		return nil, err
	}
	loadedZones.Store(strings.ToLower(name), zone)
	return zone, nil
}

var loadedZones sync.Map

func readZone(name string) (*time.Location, error) {
	archive, err := zip.NewReader(strings.NewReader(database), int64(len(database)))
	if err != nil {
		return nil, err
	}
	for _, file := range archive.File {
		if strings.EqualFold(file.Name, name) {
			data, err := fs.ReadFile(archive, file.Name)
			if err != nil {
				return nil, err
			}
			return time.LoadLocationFromTZData(file.Name, data)
		}
	}
	return nil, fmt.Errorf("unknown time zone %s", name)
}
