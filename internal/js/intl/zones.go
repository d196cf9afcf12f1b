package intl

import (
	"archive/zip"
	_ "embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
)

// database is IANA's time zone database, which is in the public domain, as Go packs it.
// [time.LoadLocation] would prefer the machine's own, even with package time/tzdata linked in.
//
//go:generate cp $GOROOT/lib/time/zoneinfo.zip .
//go:embed zoneinfo.zip
var database string

// LoadZone returns the time zone of an offset, or of a name in any letter case. It goes by its canonical name.
//
// https://tc39.es/ecma402/#sec-getavailablenamedtimezoneidentifier
func LoadZone(name string) (*time.Location, error) {
	key := strings.ToLower(name)
	switch strings.TrimPrefix(key, "etc/") {
	case "utc", "uct", "gmt", "gmt0", "gmt+0", "gmt-0", "greenwich", "universal", "zulu":
		return time.UTC, nil
	}
	if zone, ok := loadedZones.Load(key); ok {
		return zone.(*time.Location), nil
	}
	for _, layout := range []string{"-07:00", "-0700", "-07"} {
		if t, err := time.Parse(layout, name); err == nil {
			_, offset := t.Zone()
			return time.FixedZone(t.Format("-07:00"), offset), nil
		}
	}
	zone, err := readZone(name)
	if err != nil {
		return nil, err
	}
	loadedZones.Store(key, zone)
	return zone, nil
}

var loadedZones sync.Map

var archive = sync.OnceValue(func() *zip.Reader {
	files, err := zip.NewReader(strings.NewReader(database), int64(len(database)))
	if err != nil {
		panic(err) // it is embedded
	}
	return files
})

func readZone(name string) (*time.Location, error) {
	for _, file := range archive().File {
		if strings.EqualFold(file.Name, name) {
			data, err := fs.ReadFile(archive(), file.Name)
			if err != nil {
				return nil, err
			}
			return time.LoadLocationFromTZData(cldr.CanonicalZone(file.Name), data)
		}
	}
	return nil, fmt.Errorf("unknown time zone %s", name)
}

// zoneIdentifiers returns the canonical names of places, in order.
func zoneIdentifiers() (names []string) {
	areas := strings.Fields("Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific")
	for _, file := range archive().File {
		area, _, _ := strings.Cut(file.Name, "/")
		if slices.Contains(areas, area) && cldr.CanonicalZone(file.Name) == file.Name {
			names = append(names, file.Name)
		}
	}
	slices.Sort(names)
	return names
}
