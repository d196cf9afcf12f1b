package intl

import (
	"cmp"
	"slices"
	"strings"
)

// A unit has its names in American English, as they follow a number. Two with "/" between are singular and plural.
type unit struct {
	name, narrow, short string
	long                string // if it is not the name, with an s for the plural
	divisor             string // what follows the "/" of a compound unit, if it is not the short name
}

// https://tc39.es/ecma402/#table-sanctioned-single-unit-identifiers
var units = [...]unit{
	{"acre", "ac", " ac", "", ""},
	{"bit", "bit", " bit", "", ""},
	{"byte", "B", " byte", "", ""},
	{"celsius", "°C", "°C", " degree Celsius/ degrees Celsius", ""},
	{"centimeter", "cm", " cm", "", ""},
	{"day", "d", " day/ days", "", "d"},
	{"degree", "°", " deg", "", ""},
	{"fahrenheit", "°", "°F", " degree Fahrenheit/ degrees Fahrenheit", ""},
	{"fluid-ounce", "fl oz", " fl oz", " fluid ounce/ fluid ounces", ""},
	{"foot", "′", " ft", " foot/ feet", ""},
	{"gallon", "gal", " gal", "", "gal US"},
	{"gigabit", "Gb", " Gb", "", ""},
	{"gigabyte", "GB", " GB", "", ""},
	{"gram", "g", " g", "", ""},
	{"hectare", "ha", " ha", "", ""},
	{"hour", "h", " hr", "", "h"},
	{"inch", "″", " in", " inch/ inches", ""},
	{"kilobit", "kb", " kb", "", ""},
	{"kilobyte", "kB", " kB", "", ""},
	{"kilogram", "kg", " kg", "", ""},
	{"kilometer", "km", " km", "", ""},
	{"liter", "L", " L", "", ""},
	{"megabit", "Mb", " Mb", "", ""},
	{"megabyte", "MB", " MB", "", ""},
	{"meter", "m", " m", "", ""},
	{"microsecond", "μs", " μs", "", ""},
	{"mile", "mi", " mi", "", ""},
	{"mile-scandinavian", "smi", " smi", " mile-scandinavian/ miles-scandinavian", ""},
	{"milliliter", "mL", " mL", "", ""},
	{"millimeter", "mm", " mm", "", ""},
	{"millisecond", "ms", " ms", "", ""},
	{"minute", "m", " min", "", ""},
	{"month", "m", " mth/ mths", "", "m"},
	{"nanosecond", "ns", " ns", "", ""},
	{"ounce", "oz", " oz", "", ""},
	{"percent", "%", "%", " percent", ""},
	{"petabyte", "PB", " PB", "", ""},
	{"pound", "#", " lb", "", ""},
	{"second", "s", " sec", "", "s"},
	{"stone", "st", " st", "", ""},
	{"terabit", "Tb", " Tb", "", ""},
	{"terabyte", "TB", " TB", "", ""},
	{"week", "w", " wk/ wks", "", "w"},
	{"yard", "yd", " yd", "", ""},
	{"year", "y", " yr/ yrs", "", "y"},
}

func unitNamed(name string) *unit {
	if i := slices.IndexFunc(units[:], func(u unit) bool { return u.name == name }); i >= 0 {
		return &units[i]
	}
	return nil
}

// https://tc39.es/ecma402/#sec-iswellformedunitidentifier
func isUnit(name string) bool {
	dividend, divisor, isCompound := strings.Cut(name, "-per-")
	return unitNamed(dividend) != nil && (!isCompound || unitNamed(divisor) != nil)
}

// unitName returns what follows a number of some unit.
func unitName(name, display string, isOne bool) string {
	dividend, divisor, isCompound := strings.Cut(name, "-per-")
	text := unitNamed(dividend).text(display, isOne)
	if !isCompound {
		return text
	}
	per := unitNamed(divisor)
	symbol := strings.TrimSpace(per.text(display, true))
	abbreviation := map[string]string{"mile-per-hour": "mph", "mile-per-gallon": "mpg"}[name]
	switch {
	case display == "long":
		return text + " per " + symbol
	case abbreviation != "":
		return strings.Replace(text, "mi", abbreviation, 1)
	}
	return text + "/" + cmp.Or(per.divisor, symbol)
}

func (u *unit) text(display string, isOne bool) string {
	text := u.short
	switch display {
	case "narrow":
		text = u.narrow
	case "long":
		text = cmp.Or(u.long, " "+u.name+"/ "+u.name+"s")
	}
	one, other, _ := strings.Cut(text, "/")
	if isOne {
		return one
	}
	return cmp.Or(other, one)
}
