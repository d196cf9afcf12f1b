package indexeddb

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/structured"
)

// A KeyPath says where in a value its key is. nil stands for none.
//
// https://w3c.github.io/IndexedDB/#key-path-construct
type KeyPath struct {
	Paths []string // each is names with dots between them
	List  bool     // whether the key is an array with an item for each path; if not, there is one path
}

// https://w3c.github.io/IndexedDB/#valid-key-path
func (p *KeyPath) check() error {
	invalid := func(path string) bool {
		return path != "" && slices.ContainsFunc(strings.Split(path, "."), isNoIdentifier)
	}
	if p != nil && (len(p.Paths) == 0 || slices.ContainsFunc(p.Paths, invalid)) {
		return dom.Errorf("SyntaxError", "%q is not a valid key path", strings.Join(p.Paths, ","))
	}
	return nil
}

// https://tc39.es/ecma262/#prod-IdentifierName
func isNoIdentifier(name string) bool {
	for i, r := range name {
		starts := r == '$' || r == '_' || unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start)
		continues := r == '\u200c' || r == '\u200d' ||
			unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
		if !starts && (i == 0 || !continues) {
			return true
		}
	}
	return name == ""
}

// extract returns a value's key, which is nil if it is invalid, and whether the path leads to anything.
//
// https://w3c.github.io/IndexedDB/#extract-a-key-from-a-value-using-a-key-path
func (p *KeyPath) extract(v structured.Value) (k Key, found bool) {
	if !p.List {
		v, found = evaluate(v, p.Paths[0])
		return KeyOf(v), found
	}
	keys := make([]Key, len(p.Paths))
	for i, path := range p.Paths {
		item, _ := evaluate(v, path)
		keys[i] = KeyOf(item)
		if keys[i] == nil {
			return nil, false
		}
	}
	return keys, true
}

// extractEach is extract for a multiEntry index, in which each valid item of an array is a key. They may repeat.
//
// https://w3c.github.io/IndexedDB/#convert-a-value-to-a-multientry-key
func (p *KeyPath) extractEach(v structured.Value) (keys []Key) {
	v, _ = evaluate(v, p.Paths[0])
	candidates := []structured.Entry{{Value: v}}
	if o, ok := v.(*structured.Object); ok {
		if _, isArray := o.Slots.(structured.Array); isArray {
			candidates = items(o)
		}
	}
	c := newConversion()
	for _, e := range candidates {
		if k := c.key(e.Value, 0); k != nil {
			keys = append(keys, k)
		}
	}
	return keys
}

// Attributed is the state of a platform object, such as a File, whose attributes a key path can name.
type Attributed interface {
	KeyPathAttribute(name string) (structured.Value, bool)
}

// https://w3c.github.io/IndexedDB/#evaluate-a-key-path-on-a-value
func evaluate(v structured.Value, path string) (_ structured.Value, found bool) {
	if path == "" {
		return v, true
	}
	for name := range strings.SplitSeq(path, ".") {
		v, found = property(v, name)
		if !found {
			return nil, false
		}
	}
	return v, true
}

func property(v structured.Value, name string) (structured.Value, bool) {
	switch v := v.(type) {
	case string:
		if name == "length" {
			return float64(len(infra.UTF16(v))), true
		}
	case *structured.Object:
		switch slots := v.Slots.(type) {
		case structured.Array:
			if name == "length" {
				return float64(slots.Length), true
			}
		case Attributed:
			return slots.KeyPathAttribute(name)
		}
		// BROWSERS: in Chromium a property that is undefined is an invalid key, where the standard has it absent.
		return v.Property(name)
	}
	return nil, false
}

// https://w3c.github.io/IndexedDB/#check-that-a-key-could-be-injected-into-a-value
func (p *KeyPath) canInject(v structured.Value) bool {
	for name := range strings.SplitSeq(p.Paths[0], ".") {
		o, isObject := v.(*structured.Object)
		if !isObject {
			return false
		}
		switch o.Slots.(type) {
		case structured.Map, structured.Set:
			return false // their serialized form has no properties
		}
		var found bool
		if v, found = o.Property(name); !found {
			break
		}
	}
	return true
}

// https://w3c.github.io/IndexedDB/#inject-a-key-into-a-value-using-a-key-path
func (p *KeyPath) inject(v structured.Value, key float64) {
	names := strings.Split(p.Paths[0], ".")
	last := len(names) - 1
	o := v.(*structured.Object)
	for _, name := range names[:last] {
		next, found := o.Property(name)
		if !found {
			next = &structured.Object{}
			o.Define(name, next)
		}
		o = next.(*structured.Object)
	}
	o.Define(names[last], key)
}

// KeyOf returns the key that a serialized value stands for, or nil.
//
// https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key
func KeyOf(v structured.Value) Key { return newConversion().key(v, 0) }

// A conversion has a bound on its work, since arrays that share their items can stand for a key of any size.
type conversion struct{ itemsLeft int }

func newConversion() *conversion { return &conversion{itemsLeft: 1 << 20} }

func (c *conversion) key(v structured.Value, depth int) Key {
	switch v := v.(type) {
	case float64:
		if !math.IsNaN(v) {
			return v
		}
	case string:
		return v
	case *structured.Object:
		switch slots := v.Slots.(type) {
		case structured.Date:
			if !math.IsNaN(float64(slots)) {
				return slots
			}
		case structured.Buffer:
			return Binary(slots.Bytes)
		case structured.View:
			return Binary(slots.Bytes())
		case structured.Array:
			return c.array(items(v), slots.Length, depth)
		}
	}
	return nil
}

// array needs no search for cycles, since one is too deep.
func (c *conversion) array(items []structured.Entry, length, depth int) Key {
	c.itemsLeft -= len(items)
	if len(items) != length || depth >= MaxKeyDepth || c.itemsLeft < 0 {
		return nil
	}
	keys := make([]Key, length)
	for i, item := range items {
		keys[i] = c.key(item.Value, depth+1)
		if keys[i] == nil {
			return nil
		}
	}
	return keys
}

// items returns an array's indexed properties, which come before any others.
func items(array *structured.Object) []structured.Entry {
	entries := array.Entries
	for len(entries) > 0 {
		if _, err := strconv.ParseUint(entries[len(entries)-1].Key.(string), 10, 32); err == nil {
			break
		}
		entries = entries[:len(entries)-1]
	}
	return entries
}
