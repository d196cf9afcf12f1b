package intl

import (
	"strings"

	"github.com/loopsim/loopsim/internal/js/intl/cldr"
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
		return cldr.Currencies(), nil
	case "numberingSystem":
		return cldr.NumberingSystems(), nil
	case "timeZone":
		return zoneIdentifiers(), nil
	case "unit":
		return cldr.Units(), nil
	}
	return nil, RangeError("Invalid key : " + key)
}
