package cldr

import (
	"archive/zip"
	"cmp"
	_ "embed"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
)

// packed is Unicode's data, under the terms in the file LICENSE. tools/cldr describes its layout.
//
//go:generate sh ../../../../tools/cldr/generate.sh
//go:embed cldr.zip
var packed string

var entries = sync.OnceValue(func() []*zip.File {
	return must(zip.NewReader(strings.NewReader(packed), int64(len(packed)))).File
})

// must is for reading what is embedded, which cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A table has texts by their paths. It is not changed once it is loaded.
type table map[string]string

// The owners of the tables that all locales inherit, and of those that belong to none.
const root, shared = "und", "shared"

var tables sync.Map

// load returns a part of a locale's data, with what it inherits.
func load(locale, part string) table {
	key := [2]string{locale, part}
	if t, ok := tables.Load(key); ok {
		return t.(table)
	}
	var t table
	if locale != root && locale != shared {
		t = load(parentOf(locale), part)
	}
	t = t.with(entry(locale + "/" + part))
	tables.Store(key, t)
	return t
}

func parentOf(locale string) string { return load(shared, "locales")[locale] }

// entry returns the lines of one, if there is one.
func entry(name string) string {
	i, found := slices.BinarySearchFunc(entries(), name, func(f *zip.File, name string) int {
		return strings.Compare(f.Name, name)
	})
	if !found {
		return ""
	}
	file := must(entries()[i].Open())
	defer file.Close()
	return string(must(io.ReadAll(file)))
}

// with returns the table as the lines of an entry change it.
func (t table) with(lines string) table {
	if lines == "" {
		return t
	}
	changed := make(table, max(len(t), strings.Count(lines, "\n")))
	maps.Copy(changed, t)
	for line := range strings.Lines(lines) {
		if path, text, _ := strings.Cut(line[:len(line)-1], "\t"); text == "" {
			delete(changed, path)
		} else {
			changed[path] = text
		}
	}
	return changed
}

// under returns the rest of each path that has a prefix, in order.
func (t table) under(prefix string) (rests []string) {
	for path := range t {
		if rest, ok := strings.CutPrefix(path, prefix); ok {
			rests = append(rests, rest)
		}
	}
	slices.Sort(rests)
	return rests
}

// counted returns the text that goes with a plural form.
func (t table) counted(path string, form Form) string {
	return cmp.Or(t[path+"/"+string(form)], t[path+"/"+string(Other)])
}
