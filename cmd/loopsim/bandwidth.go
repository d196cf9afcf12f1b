package main

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/internal/web/fetch"
)

const unlimited = "unlimited"

// Only the case of the B tells bytes from bits.
var rateSyntax = lazy.Regexp(`^([\d.]+) ?([kKmMgG]?)(bps|bit|bit/s|b/s|Bps|B/s)$`)

// parseBandwidth returns a rate such as "1.6Mbps" or "200kB/s" in bits a second, or 0 for no limit.
func parseBandwidth(text string) (int64, error) {
	if text == unlimited || text == "0" {
		return 0, nil
	}
	errSyntax := errors.New("it must be a rate such as 1.6Mbps, 400kbps or 2MB/s, or " + unlimited)
	parts := rateSyntax().FindStringSubmatch(text)
	if parts == nil {
		return 0, errSyntax
	}
	rate, err := strconv.ParseFloat(parts[1], 64)
	if err != nil {
		return 0, errSyntax
	}
	rate *= map[string]float64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9}[strings.ToLower(parts[2])]
	if parts[3][0] == 'B' {
		rate *= 8
	}
	if rate < fetch.MinBandwidth || rate > 1e12 {
		return 0, errors.New("it must be between 1kbps and 1000Gbps")
	}
	return int64(math.Round(rate)), nil
}
