package web

import (
	"github.com/loopsim/loopsim/internal/js/intl"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/sequences"
)

// https://tc39.es/ecma402/#locale-objects
func (r *Realm) defineIntlLocale(namespace value) {
	c := newIntlClass(r, namespace, "Locale", func(a call) intl.Tag {
		tag, err := intl.NewLocale(r.tagOf(a.Arg(0)), r.intlOptions(a.Arg(1)))
		r.checkIntl(err)
		return tag
	})
	c.method("toString", 0, func(t intl.Tag, _ call) any { return t.String() })
	c.method("maximize", 0, func(t intl.Tag, _ call) any { return r.attach(c.prototype, t.Maximize()).Value() })
	c.method("minimize", 0, func(t intl.Tag, _ call) any { return r.attach(c.prototype, t.Minimize()).Value() })

	part := func(name string, get func(intl.Tag) string) {
		c.getter(name, func(t intl.Tag, _ value) any { return orUndefined(get(t)) })
	}
	part("language", func(t intl.Tag) string { return t.Language })
	part("script", func(t intl.Tag) string { return t.Script })
	part("region", func(t intl.Tag) string { return t.Region })
	part("variants", intl.Tag.VariantList)
	part("baseName", intl.Tag.BaseName)
	for name, key := range (sortedMap[string]{
		"calendar": "ca", "caseFirst": "kf", "collation": "co", "firstDayOfWeek": "fw", "hourCycle": "hc",
		"numberingSystem": "nu",
	}).all() {
		part(name, func(t intl.Tag) string { return t.Keywords[key] })
	}
	c.getter("numeric", func(t intl.Tag, _ value) any {
		text, given := t.Keywords["kn"]
		return given && text == ""
	})

	for name, key := range (sortedMap[string]{
		"getCalendars": "ca", "getCollations": "co", "getHourCycles": "hc", "getNumberingSystems": "nu",
	}).all() {
		c.method(name, 0, func(t intl.Tag, _ call) any { return r.intl().Preferences(t, key) })
	}
	c.method("getTimeZones", 0, func(t intl.Tag, _ call) any {
		if t.Region == "" {
			return webidl.Undefined
		}
		return r.intl().ZonesOf(t)
	})
	c.method("getTextInfo", 0, func(t intl.Tag, _ call) any { return dict{{"direction", t.Direction()}} })
	c.method("getWeekInfo", 0, func(t intl.Tag, _ call) any {
		first, weekend := t.Week()
		return dict{{"firstDay", first}, {"weekend", sequences.Map(weekend, func(day int) any { return day })}}
	})
}
