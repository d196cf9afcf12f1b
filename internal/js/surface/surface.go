// Package surface knows everything that Chromium shows to scripts, so that what the model lacks needs no list.
//
// tools/surface records it in chromium.tsv, which has a line for each [Entry], in the order of their paths. Its columns
// are the path; "window", "worker" or "both"; the kind; and the detail. Look-ups search the text itself, so that a run
// pays only for those that it makes.
package surface

import (
	_ "embed"
	"iter"
	"sort"
	"strings"

	"github.com/loopsim/loopsim/internal/js/idl"
)

//go:embed chromium.tsv
var recording string

// An Entry is a property of the global object, or of something that it leads to.
type Entry struct {
	Path    string // such as "fetch", "URL.parse" or "Node.prototype.parentNode"
	Exposed idl.Exposure
	Kind    Kind
	// Detail is the parent of an interface, the target of an alias, or the interface of an attribute's value.
	// It is "" if there is none, or if it is not known.
	Detail string
}

// A Kind is a kind of property.
type Kind string

// The kinds.
const (
	Interface Kind = "interface"
	Alias     Kind = "alias"
	Namespace Kind = "namespace"
	Operation Kind = "operation"
	Attribute Kind = "attribute"
	ReadOnly  Kind = "readonly"
	Constant  Kind = "constant"
)

// Name returns the path as the standards write it, such as "Node.parentNode".
func (e Entry) Name() string { return strings.Replace(e.Path, ".prototype.", ".", 1) }

// ValueInterface returns the interface of an attribute's value, or "" if that is no object or has no public name.
func (e Entry) ValueInterface() string {
	if _, named := Lookup(e.Detail); !named || e.Detail == "Object" || e.Kind != Attribute && e.Kind != ReadOnly {
		return ""
	}
	return e.Detail
}

// Lookup returns the entry at a path.
func Lookup(path string) (Entry, bool) {
	at := sort.Search(len(recording), func(i int) bool { return lineAt(i) >= path })
	if at == len(recording) || !strings.HasPrefix(lineAt(at), path+"\t") {
		return Entry{}, false
	}
	entry := parse(lineAt(at))
	return entry, entry.Path == path
}

// Member returns the entry for a member that the objects of an interface have, from it or from an ancestor.
func Member(interfaceName, member string) (Entry, bool) {
	for interfaceName != "" {
		if entry, found := Lookup(interfaceName + ".prototype." + member); found {
			return entry, true
		}
		owner, _ := Lookup(interfaceName)
		interfaceName = owner.Detail
	}
	return Entry{}, false
}

// All yields the entries in order.
func All() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		_, entries, _ := strings.Cut(recording, "\n")
		for line := range strings.Lines(entries) {
			if !yield(parse(line)) {
				return
			}
		}
	}
}

// lineAt returns the line that a byte of the recording is in.
func lineAt(i int) string {
	start := strings.LastIndexByte(recording[:i], '\n') + 1
	line, _, _ := strings.Cut(recording[start:], "\n")
	return line
}

func parse(line string) Entry {
	columns := append(strings.Fields(line), "", "", "")
	entry := Entry{Path: columns[0], Exposed: idl.Everywhere, Kind: Kind(columns[2]), Detail: columns[3]}
	switch columns[1] {
	case "window":
		entry.Exposed = idl.InWindow
	case "worker":
		entry.Exposed = idl.InWorker
	}
	return entry
}
