package bindings

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/mutation"
)

// An observer is what the objects of all observer interfaces have in common:
// a callback, and a hold on their own object while they observe anything.
type observer struct {
	r        *Realm
	name     string
	object   *engine.Object
	callback *engine.Ref
	hold     *engine.Ref
}

// constructObserver defines a constructor whose first argument is the callback.
func constructObserver[T any](c class[T], create func(o *observer, a call) T) {
	c.constructWith(1, func(a call, prototype value) value {
		callback := c.callable(a.Arg(0))
		o := &observer{r: c.Realm, name: c.name}
		o.object = c.attach(prototype, create(o, a))
		o.callback = o.object.Keep(callback)
		return o.object.Value()
	})
}

func (o *observer) setActive(active bool) {
	held := o.hold
	o.hold = nil
	if active {
		o.hold = o.object.Value().Ref()
	}
	held.Release()
}

// notify calls the callback with what was observed, the observer, and any more arguments.
func (o *observer) notify(observed any, more ...any) {
	if self := o.object.Value(); self.IsObject() {
		o.r.invoke(o.name, o.callback, self, append([]any{observed, self}, more...)...)
	}
}

type mutationObserver struct {
	*observer
	model *mutation.Observer
}

type mutationRecord struct{ *mutation.Record }

func (mutationRecord) interfaceName() string { return "MutationRecord" }

func (r mutationRecord) heldNodes() []node {
	return slices.Concat(r.Added, r.Removed, []node{r.Target, r.Previous, r.Next})
}

func mutationRecords(records []mutation.Record) []any {
	objects := make([]any, len(records))
	for i := range records {
		objects[i] = mutationRecord{&records[i]}
	}
	return objects
}

func init() {
	// https://dom.spec.whatwg.org/#interface-mutationobserver
	declare("MutationObserver", inWindow, func(c class[mutationObserver]) {
		constructObserver(c, func(o *observer, _ call) mutationObserver {
			return mutationObserver{o, c.agent.Mutations.NewObserver(func(records []mutation.Record) {
				o.notify(mutationRecords(records))
			})}
		})
		c.action("observe", 1, func(o mutationObserver, a call) {
			c.check(o.model.Observe(c.node(a.Arg(0)), mutationOptions(a.Arg(1))))
			o.setActive(true)
		})
		c.action("disconnect", 0, func(o mutationObserver, _ call) {
			o.model.Disconnect()
			o.setActive(false)
		})
		c.method("takeRecords", 0, func(o mutationObserver, _ call) any {
			return mutationRecords(o.model.TakeRecords())
		})
	})

	// https://dom.spec.whatwg.org/#interface-mutationrecord
	declare("MutationRecord", inWindow, func(c class[mutationRecord]) {
		types := map[dom.ChangeKind]string{
			dom.ChildList:     "childList",
			dom.Attributes:    "attributes",
			dom.CharacterData: "characterData",
		}
		c.get("type", func(r mutationRecord) any { return types[r.Kind] })
		c.get("target", func(r mutationRecord) any { return r.Target })
		c.same("addedNodes", func(r mutationRecord) any { return c.staticList(r.Added) }, nil)
		c.same("removedNodes", func(r mutationRecord) any { return c.staticList(r.Removed) }, nil)
		c.get("previousSibling", func(r mutationRecord) any { return r.Previous })
		c.get("nextSibling", func(r mutationRecord) any { return r.Next })
		c.get("attributeName", func(r mutationRecord) any { return nullable(r.Attribute.Local) })
		c.get("attributeNamespace", func(r mutationRecord) any { return nullable(r.Attribute.Namespace) })
		c.get("oldValue", func(r mutationRecord) any {
			if r.Absent {
				return nil
			}
			return r.OldValue
		})
	})
}

// mutationOptions converts the dictionary, in which asking for more of a kind of change implies that kind.
func mutationOptions(init value) mutation.Options {
	filter := option(init, "attributeFilter")
	attributeOldValue := option(init, "attributeOldValue")
	attributes := option(init, "attributes")
	data := option(init, "characterData")
	dataOldValue := option(init, "characterDataOldValue")
	return mutation.Options{
		Attributes: attributes.Bool() ||
			attributes.IsUndefined() && (!filter.IsUndefined() || !attributeOldValue.IsUndefined()),
		CharacterData:     data.Bool() || data.IsUndefined() && !dataOldValue.IsUndefined(),
		AttributeFilter:   sequence(filter, value.String),
		AttributeOldValue: attributeOldValue.Bool(), CharacterDataOldValue: dataOldValue.Bool(),
		ChildList: option(init, "childList").Bool(), Subtree: option(init, "subtree").Bool(),
	}
}
