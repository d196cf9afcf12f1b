package cldr

import (
	"slices"
	"sync"
	_ "unsafe" // for go:linkname

	_ "golang.org/x/text/date" // has the tree
	"golang.org/x/text/language"
)

// x/text keeps the "dates" part of CLDR in a package that has no API yet. This file reads its tree in place.
// TestTreeLayout fails if a release of x/text changes what is assumed here.
//
//go:linkname tree golang.org/x/text/date.tree
var tree *struct {
	roots   []uint32 // where each locale's nodes start, by its compact index
	nodes   []uint16
	buckets []string
}

// The steps of paths in the tree.
const (
	calendars, fields, zoneNames = 0, 1, 2

	gregorian                                                    = 7
	months, days, dayPeriods, eras, dateFormats, dateTimeFormats = 0, 1, 3, 4, 5, 7

	fieldName, relative, relativeTime = 0, 1, 2

	zoneFormats, zones, metazones = 0, 2, 3
	metazoneCount                 = 158
)

// A Width is how fully a name is written.
type Width uint16

// The widths.
const (
	Abbreviated Width = iota
	Narrow
	Wide
)

// treeIsKnown guards a program that is built with another release of x/text than the tests saw.
var treeIsKnown = sync.OnceValue(func() bool {
	english, _ := language.CompactIndex(language.English)
	return len(tree.roots) == language.NumCompactTags &&
		oldLocale{english}.text(calendars, gregorian, months, 0, uint16(Wide), 1) == "January"
})

// An oldLocale is the compact indexes of a locale and of its ancestors, down to the root.
type oldLocale []int

func oldLocaleOf(tag language.Tag) (chain oldLocale) {
	if !treeIsKnown() {
		return nil
	}
	if base, _, _ := tag.Raw(); base.String() == "no" {
		tag = language.Raw.Make("nb") // which had the data then
	}
	for ; !tag.IsRoot(); tag = tag.Parent() {
		if index, exact := language.CompactIndex(tag); exact && index != 0 {
			chain = append(chain, index)
		}
	}
	return append(chain, 0)
}

// text returns the string at a path, from the nearest locale that has one, or "".
func (chain oldLocale) text(path ...uint16) string {
	for _, index := range chain {
		text, alias := walk(tree.nodes[tree.roots[index]:], path)
		if alias != nil {
			return chain.text(alias...)
		}
		if text != "" {
			return text
		}
	}
	return ""
}

// walk follows a path through one locale's nodes, to a string or to another path that stands for it.
//
// A branch is its size and then its children. A leaf is its size, its bucket and then offsets into that, at each of
// which is a length and a string.
func walk(nodes, path []uint16) (text string, alias []uint16) {
	const isAlias, absent = 1 << 15, 0xFFFF
	last := len(path) - 1
	node := nodes
	for i, step := range path[:last] {
		if step >= node[0] || node[1+step] == 0 {
			return "", nil
		}
		child := node[1+step]
		if child&isAlias != 0 {
			alias = slices.Clone(path)
			alias[i-int(child>>12&7)] = child & 0xFFF
			return "", alias
		}
		node = nodes[child:]
	}
	if path[last] >= node[0] || node[2+path[last]] == absent {
		return "", nil
	}
	entry := tree.buckets[node[1]][node[2+path[last]]:]
	return entry[1 : 1+int(entry[0])], nil
}
