// Package datatransfer has the data that a drag or the clipboard carries, and what a script may do with it.
//
// https://html.spec.whatwg.org/multipage/dnd.html#the-drag-data-store
package datatransfer

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/fileapi"
)

// A Mode says what a script may do with the data.
type Mode uint8

// The modes.
const (
	ReadWrite Mode = iota
	ReadOnly
	Protected // only kinds and types can be read
	Disabled  // the event is over
)

// An Item is a string or a file.
type Item struct {
	Type string
	Text string
	File *fileapi.Blob // nil for a string
}

// A DataTransfer is a list of items, as one event or script sees it.
//
// https://html.spec.whatwg.org/multipage/dnd.html#the-datatransfer-interface
type DataTransfer struct {
	Mode                      Mode
	DropEffect, EffectAllowed string

	items []*Item
}

// New returns a DataTransfer that has some items.
func New(mode Mode, items ...Item) *DataTransfer {
	d := &DataTransfer{Mode: mode, DropEffect: "none", EffectAllowed: "none"}
	for _, item := range items {
		d.items = append(d.items, &item)
	}
	return d
}

// InterfaceName lets a DataTransfer be a field of an event.
func (*DataTransfer) InterfaceName() string { return "DataTransfer" }

// Contents returns a copy of the items, whatever the mode.
func (d *DataTransfer) Contents() (items []Item) {
	for _, item := range d.items {
		items = append(items, *item)
	}
	return items
}

// Items returns the items that a script can list.
func (d *DataTransfer) Items() []*Item {
	if d.Mode == Disabled {
		return nil
	}
	return d.items
}

// CanRead reports whether a script may have an item's text or file.
func (d *DataTransfer) CanRead(item *Item) bool {
	return d.Mode <= ReadOnly && slices.Contains(d.items, item)
}

// Files returns the files that a script may read.
func (d *DataTransfer) Files() []*Item {
	if d.Mode > ReadOnly {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(d.items), func(item *Item) bool { return item.File == nil })
}

// Types returns those of the strings, and then "Files" if there are any.
//
// https://html.spec.whatwg.org/multipage/dnd.html#concept-datatransfer-types
func (d *DataTransfer) Types() (types []string) {
	for _, item := range d.Items() {
		if item.File == nil {
			types = append(types, item.Type)
		}
	}
	if len(types) < len(d.Items()) {
		types = append(types, "Files")
	}
	return types
}

func typeOf(format string) string {
	switch format = infra.Lower(strings.TrimSpace(format)); {
	case format == "text" || strings.HasPrefix(format, "text/plain;"):
		return "text/plain"
	case format == "url" || strings.HasPrefix(format, "text/uri-list;"):
		return "text/uri-list"
	}
	return format
}

func (d *DataTransfer) index(mediaType string) int {
	return slices.IndexFunc(d.items, func(item *Item) bool { return item.File == nil && item.Type == mediaType })
}

// GetData returns the string of a format, or "".
//
// https://html.spec.whatwg.org/multipage/dnd.html#dom-datatransfer-getdata
func (d *DataTransfer) GetData(format string) string {
	i := d.index(typeOf(format))
	if i < 0 || d.Mode > ReadOnly {
		return ""
	}
	if infra.Lower(strings.TrimSpace(format)) != "url" {
		return d.items[i].Text
	}
	for line := range strings.Lines(d.items[i].Text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return line
		}
	}
	return ""
}

// SetData replaces the string of a format.
//
// https://html.spec.whatwg.org/multipage/dnd.html#dom-datatransfer-setdata
func (d *DataTransfer) SetData(format, text string) {
	if d.Mode == ReadWrite {
		d.ClearData(format)
		d.items = append(d.items, &Item{Type: typeOf(format), Text: text})
	}
}

// ClearData removes the string of a format.
//
// https://html.spec.whatwg.org/multipage/dnd.html#dom-datatransfer-cleardata
func (d *DataTransfer) ClearData(format string) {
	d.removeAll(func(item *Item) bool { return item.File == nil && item.Type == typeOf(format) })
}

// ClearStrings removes all but the files.
func (d *DataTransfer) ClearStrings() { d.removeAll(func(item *Item) bool { return item.File == nil }) }

// Clear removes every item.
func (d *DataTransfer) Clear() { d.removeAll(func(*Item) bool { return true }) }

func (d *DataTransfer) removeAll(matches func(*Item) bool) {
	if d.Mode == ReadWrite {
		d.items = slices.DeleteFunc(d.items, matches)
	}
}

// Add returns the new item, or nil if the data cannot be changed. BROWSERS: its type keeps its case.
//
// https://html.spec.whatwg.org/multipage/dnd.html#dom-datatransferitemlist-add
func (d *DataTransfer) Add(item Item) (added *Item, err error) {
	switch {
	case d.Mode != ReadWrite:
	case item.File == nil && d.index(item.Type) >= 0:
		err = dom.Errorf("NotSupportedError", "there is already an item of the type %q", item.Type)
	default:
		added = &item
		d.items = append(d.items, added)
	}
	return added, err
}

// Remove removes the item at an index, if there is one.
//
// https://html.spec.whatwg.org/multipage/dnd.html#dom-datatransferitemlist-remove
func (d *DataTransfer) Remove(index int) error {
	if d.Mode != ReadWrite {
		return dom.Errorf("InvalidStateError", "the list is not writable")
	}
	if index < len(d.items) {
		d.items = slices.Delete(d.items, index, index+1)
	}
	return nil
}

// effects returns the operations that a value of effectAllowed allows, the default first, and whether it is one.
func effects(allowed string) (operations []string, ok bool) {
	switch allowed {
	case "none":
		return nil, true
	case "copy", "link", "move":
		return []string{allowed}, true
	case "copyLink", "copyMove", "linkMove":
		return []string{infra.Lower(allowed[4:]), allowed[:4]}, true
	case "all", "uninitialized":
		return []string{"copy", "link", "move"}, true
	}
	return nil, false
}

// SetDropEffect ignores what is not an operation.
func (d *DataTransfer) SetDropEffect(effect string) {
	if slices.Contains([]string{"none", "copy", "link", "move"}, effect) {
		d.DropEffect = effect
	}
}

// SetEffectAllowed ignores what is not a set of operations.
func (d *DataTransfer) SetEffectAllowed(allowed string) {
	if _, ok := effects(allowed); ok && d.Mode == ReadWrite {
		d.EffectAllowed = allowed
	}
}

// DefaultEffect returns the operation that a target is offered. BROWSERS: of two, it is the second.
//
// https://html.spec.whatwg.org/multipage/dnd.html#dropEffect-initialisation
func (d *DataTransfer) DefaultEffect() string {
	if operations, _ := effects(d.EffectAllowed); len(operations) > 0 {
		return operations[0]
	}
	return "none"
}

// Operation returns the drop effect if that is allowed, or else "none".
func (d *DataTransfer) Operation() string {
	if operations, _ := effects(d.EffectAllowed); slices.Contains(operations, d.DropEffect) {
		return d.DropEffect
	}
	return "none"
}
