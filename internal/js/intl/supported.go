package intl

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/text/currency"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
	"github.com/loopsim/loopsim/internal/sequences"
)

// SupportedValues returns the values that options of a kind can have, in order.
//
// https://tc39.es/ecma402/#sec-intl.supportedvaluesof
func SupportedValues(key string) ([]string, error) {
	switch key {
	case "calendar":
		return strings.Fields(calendars), nil
	case "collation":
		return strings.Fields("compat emoji eor phonebk pinyin searchjl stroke trad unihan zhuyin"), nil
	case "currency":
		return currencies(), nil
	case "numberingSystem":
		return cldr.NumberingSystems(), nil
	case "timeZone":
		return zoneIdentifiers(), nil
	case "unit":
		return sequences.Map(units[:], func(u unit) string { return u.name }), nil
	}
	return nil, RangeError("Invalid key : " + key)
}

func currencies() (codes []string) {
	today := time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)
	for tender := currency.Query(currency.Date(today)); tender.Next(); {
		codes = append(codes, tender.Unit().String())
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}
