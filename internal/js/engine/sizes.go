package engine

import (
	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
)

// fastProperties is about how many properties V8 keeps in an object's own layout, before it makes a dictionary.
const fastProperties = 128

// properties returns how many named properties an object has.
func (v Value) properties() int {
	if !v.IsObject() {
		return 0
	}
	shape := at[lib.TJSShape](at[lib.TJSObject](pointer(v.raw)).Fshape)
	return int(shape.Fprop_count - shape.Fdeleted_prop_count)
}

// chargeProperties charges for a pass over an object's properties.
func (r *Context) chargeProperties(v Value) {
	if n := v.properties(); n > fastProperties {
		r.host.Work(cost.Property, n)
	} else {
		r.host.Work(cost.Element, n)
	}
}

// chargeIteration charges for spreading an iterable.
func (r *Context) chargeIteration(v Value) { r.host.Work(cost.Comparison, v.length()) }
