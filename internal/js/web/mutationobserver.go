package web

import (
	"slices"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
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
	c.ConstructWith(func(a call, prototype value) value {
		callback := a.Arg(0)
		o := &observer{r: c.r, name: c.Name}
		o.object = c.r.attach(prototype, create(o, a))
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
		o.r.Invoke(o.name, o.callback, self, append([]any{observed, self}, more...)...)
	}
}

type mutationObserver struct {
	*observer
	model    *mutation.Observer
	observed map[node]bool
	forget   func()
}

// ReachedFrom visits the nodes whose changes would be reported.
//
// https://dom.spec.whatwg.org/#garbage-collection
func (o *mutationObserver) ReachedFrom(visit func(dom.Target)) {
	for n := range o.observed {
		visit(n)
	}
}

func (o *mutationObserver) Dropped() {
	o.forget()
	o.disconnect()
}

func (o *mutationObserver) disconnect() {
	o.model.Disconnect()
	clear(o.observed)
}

type mutationRecord struct{ *mutation.Record }

func (mutationRecord) InterfaceName() string { return "MutationRecord" }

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

func declareMutationObserver(s *webidl.Set) {
	// https://dom.spec.whatwg.org/#interface-mutationobserver
	declare(s, "MutationObserver", func(c class[*mutationObserver]) {
		constructObserver(c, func(o *observer, _ call) *mutationObserver {
			notify := func(records []mutation.Record) { o.notify(mutationRecords(records)) }
			return &mutationObserver{observer: o, model: c.r.agent.Mutations.NewObserver(notify)}
		})
		c.Action("observe", func(o *mutationObserver, a call) {
			target := c.r.node(a.Arg(0))
			c.r.Check(o.model.Observe(target, mutationOptions(a.Arg(1))))
			if o.observed == nil {
				o.observed = map[node]bool{}
				o.forget = c.r.global.OnDiscard(o.disconnect)
				c.r.keep(o.object)
			}
			o.observed[target] = true
		})
		c.Action("disconnect", func(o *mutationObserver, _ call) { o.disconnect() })
		c.Method("takeRecords", func(o *mutationObserver, _ call) any {
			return mutationRecords(o.model.TakeRecords())
		})
	})

	// https://dom.spec.whatwg.org/#interface-mutationrecord
	declare(s, "MutationRecord", func(c class[mutationRecord]) {
		types := map[dom.ChangeKind]string{
			dom.ChildList:     "childList",
			dom.Attributes:    "attributes",
			dom.CharacterData: "characterData",
		}
		c.Get("type", func(r mutationRecord) any { return types[r.Kind] })
		c.Get("target", func(r mutationRecord) any { return r.Target })
		c.Same("addedNodes", func(r mutationRecord) any { return c.r.staticList(r.Added) }, nil)
		c.Same("removedNodes", func(r mutationRecord) any { return c.r.staticList(r.Removed) }, nil)
		c.Get("previousSibling", func(r mutationRecord) any { return r.Previous })
		c.Get("nextSibling", func(r mutationRecord) any { return r.Next })
		c.Get("attributeName", func(r mutationRecord) any { return webidl.Nullable(r.Attribute.Local) })
		c.Get("attributeNamespace", func(r mutationRecord) any { return webidl.Nullable(r.Attribute.Namespace) })
		c.Get("oldValue", func(r mutationRecord) any {
			if r.Absent {
				return nil
			}
			return r.OldValue
		})
	})
}

// mutationOptions converts the dictionary, in which asking for more of a kind of change implies that kind.
func mutationOptions(init value) mutation.Options {
	filter := init.Get("attributeFilter")
	attributeOldValue := init.Get("attributeOldValue")
	attributes := init.Get("attributes")
	data := init.Get("characterData")
	dataOldValue := init.Get("characterDataOldValue")
	return mutation.Options{
		Attributes: attributes.Bool() ||
			attributes.IsUndefined() && (!filter.IsUndefined() || !attributeOldValue.IsUndefined()),
		CharacterData:         data.Bool() || data.IsUndefined() && !dataOldValue.IsUndefined(),
		AttributeFilter:       webidl.Sequence(filter, value.String),
		AttributeOldValue:     attributeOldValue.Bool(),
		CharacterDataOldValue: dataOldValue.Bool(),
		ChildList:             init.Get("childList").Bool(),
		Subtree:               init.Get("subtree").Bool(),
	}
}
