package web

import (
	"strings"

	"github.com/loopsim/loopsim/internal/js/webidl"
)

// declareRecord declares an interface whose objects only hold attributes: see [Realm.record].
func declareRecord(s *webidl.Set, name, attributes string) {
	declare(s, name, func(c class[recordOf]) {
		for attribute := range strings.FieldsSeq(attributes) {
			c.slot(attribute)
		}
	}).Accepts = isNamed(name)
}

// A recordOf stands for an object that has no state but its slots. It is the name of its interface.
type recordOf string

func (r recordOf) InterfaceName() string { return string(r) }

// record returns a new object of an interface, with its slots.
func (r *Realm) record(name string, attributes dict) value {
	v := r.ToJS(recordOf(name))
	for _, m := range attributes {
		v.Object().SetSlot(m.Name, r.ToJS(m.Value))
	}
	return v
}

func isNamed(name string) func(any) bool {
	return func(native any) bool { return native.(platformObject).InterfaceName() == name }
}
