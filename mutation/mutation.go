// Package mutation implements MutationObserver.
//
// Time never moves here. The first change that anyone observes queues one
// microtask, and every observer with records is called within it.
package mutation

import (
	"cmp"
	"errors"
	"slices"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/eventloop"
)

// Options say which changes to observe.
//
// https://dom.spec.whatwg.org/#dictdef-mutationobserverinit
type Options struct {
	ChildList, Attributes, CharacterData bool
	Subtree                              bool

	AttributeOldValue, CharacterDataOldValue bool
	AttributeFilter                          []string // nil observes every attribute
}

// A Record is a change that an observer sees. Its Kind is [dom.ChildList],
// [dom.Attributes] or [dom.CharacterData]; Absent is set when there is no OldValue.
//
// https://dom.spec.whatwg.org/#interface-mutationrecord
type Record = dom.Change

// An Observer collects records until the next microtask checkpoint.
//
// https://dom.spec.whatwg.org/#interface-mutationobserver
type Observer struct {
	notifier *Notifier
	callback func([]Record)
	order    int

	registrations map[*dom.Node]*registration // all that are not transient
	transients    []*registration
	records       []Record
	usual         int // how many were last taken: a guess at the next number, which saves copying
	pending       bool
	seen          uint64 // the last change that records has
}

// https://dom.spec.whatwg.org/#registered-observer
type registration struct {
	observer *Observer
	node     *dom.Node
	options  Options
	source   *registration // set if it is transient
	removed  bool
}

type registrations struct {
	all     []*registration
	removed int
}

var registered dom.Key[registrations]

// Observe starts to observe target, or replaces the options that it is observed with.
//
// https://dom.spec.whatwg.org/#dom-mutationobserver-observe
func (o *Observer) Observe(target *dom.Node, options Options) error {
	switch {
	case !options.ChildList && !options.Attributes && !options.CharacterData:
		return errors.New("the options must set one of childList, attributes and characterData")
	case !options.Attributes && (options.AttributeOldValue || options.AttributeFilter != nil):
		return errors.New("attributeOldValue and attributeFilter need attributes")
	case !options.CharacterData && options.CharacterDataOldValue:
		return errors.New("characterDataOldValue needs characterData")
	}
	if r := o.registrations[target]; r != nil {
		o.dropTransients(func(t *registration) bool { return t.source == r })
		r.options = options
		return nil
	}
	r := &registration{observer: o, node: target, options: options}
	o.registrations[target] = r
	o.notifier.register(r)
	return nil
}

// Disconnect stops all observation, and drops the records that were not delivered.
//
// https://dom.spec.whatwg.org/#dom-mutationobserver-disconnect
func (o *Observer) Disconnect() {
	for _, r := range o.registrations {
		o.notifier.unregister(r)
	}
	clear(o.registrations)
	o.dropTransients(everyOne)
	o.records = nil
}

// TakeRecords returns the records that were not delivered, which then never will be.
//
// https://dom.spec.whatwg.org/#dom-mutationobserver-takerecords
func (o *Observer) TakeRecords() []Record {
	records := o.records
	o.records = nil
	o.usual = len(records)
	return records
}

func (o *Observer) dropTransients(match func(*registration) bool) {
	o.transients = slices.DeleteFunc(o.transients, func(t *registration) bool {
		if match(t) {
			o.notifier.unregister(t)
		}
		return match(t)
	})
}

func everyOne(*registration) bool { return true }

// A Notifier is an agent's share of the machinery: its pending observers and their one microtask.
type Notifier struct {
	// InCreationOrder serves observers in the order that they were made, as
	// browsers do. The standard serves them in order of their first record.
	InCreationOrder bool
	// UntilDry serves, in the same microtask, the records that the observers themselves cause, as WebKit does.
	UntilDry bool

	loop    *eventloop.Loop
	host    dom.Host
	queued  bool
	pending []*Observer
	slots   []*dom.Node

	observers, registrations int
	changes, recorded        uint64
}

// NewNotifier returns a notifier that queues its microtask on loop. The host must pass it every change.
func NewNotifier(loop *eventloop.Loop, host dom.Host) *Notifier {
	return &Notifier{loop: loop, host: host}
}

// NewObserver returns an observer that passes its records to callback.
func (n *Notifier) NewObserver(callback func([]Record)) *Observer {
	n.observers++
	return &Observer{notifier: n, callback: callback, order: n.observers, registrations: map[*dom.Node]*registration{}}
}

// Recorded returns how many records have been queued so far, for all observers together.
func (n *Notifier) Recorded() uint64 { return n.recorded }

func (n *Notifier) register(r *registration) {
	list := registered.Of(r.node)
	list.all = append(list.all, r)
	n.registrations++
}

func (n *Notifier) unregister(r *registration) {
	list := registered.Of(r.node)
	// A node may have thousands, so they are swept out only once they are half of its list.
	r.removed = true
	list.removed++
	if 2*list.removed > len(list.all) {
		*list = registrations{all: slices.DeleteFunc(list.all, func(r *registration) bool { return r.removed })}
	}
	n.registrations--
}

// Changed takes note of a change to the DOM.
func (n *Notifier) Changed(c *dom.Change) {
	switch {
	case c.Kind == dom.SlotChanged:
		// https://dom.spec.whatwg.org/#signal-a-slot-change
		if !slices.Contains(n.slots, c.Target) {
			n.slots = append(n.slots, c.Target)
		}
		n.queueMicrotask()
	case n.registrations == 0:
	case c.Kind == dom.Removed:
		n.addTransients(c.Target, c.Parent)
	case c.Kind == dom.ChildList || c.Kind == dom.Attributes || c.Kind == dom.CharacterData:
		n.queueRecord(c)
	}
}

// eachRegistration visits the registered observers of node and of its ancestors.
func eachRegistration(node *dom.Node, visit func(*registration)) {
	for ; node != nil; node = node.Parent() {
		if list := registered.Peek(node); list != nil {
			for _, r := range list.all {
				if !r.removed {
					visit(r)
				}
			}
		}
	}
}

// https://dom.spec.whatwg.org/#queue-a-mutation-record
func (n *Notifier) queueRecord(c *dom.Change) {
	n.changes++
	eachRegistration(c.Target, func(r *registration) {
		wanted, withOldValue := r.options.want(c)
		if !wanted || r.node != c.Target && !r.options.Subtree {
			return
		}
		// 3. An observer gets one record, however many of its registrations match.
		o := r.observer
		if o.seen != n.changes {
			o.seen = n.changes
			record := *c
			record.OldValue = ""
			record.Absent = true
			if o.records == nil {
				o.records = make([]Record, 0, o.usual)
			}
			o.records = append(o.records, record)
			n.recorded++
			n.markPending(o)
		}
		if withOldValue {
			record := &o.records[len(o.records)-1]
			record.OldValue = c.OldValue
			record.Absent = c.Absent
		}
	})
}

func (o *Options) want(c *dom.Change) (wanted, withOldValue bool) {
	switch c.Kind {
	case dom.Attributes:
		listed := c.Attribute.Namespace == "" && slices.Contains(o.AttributeFilter, c.Attribute.Local)
		return o.Attributes && (o.AttributeFilter == nil || listed), o.AttributeOldValue
	case dom.CharacterData:
		return o.CharacterData, o.CharacterDataOldValue
	default:
		return o.ChildList, false
	}
}

// addTransients keeps a removed subtree observed until the next delivery: step 15 of "remove".
//
// https://dom.spec.whatwg.org/#transient-registered-observer
func (n *Notifier) addTransients(removed, oldParent *dom.Node) {
	eachRegistration(oldParent, func(r *registration) {
		if r.options.Subtree {
			t := &registration{observer: r.observer, node: removed, options: r.options, source: cmp.Or(r.source, r)}
			r.observer.transients = append(r.observer.transients, t)
			n.register(t)
			// BROWSERS: the standard leaves the registration in place until some record is delivered.
			n.markPending(r.observer)
		}
	})
}

func (n *Notifier) markPending(o *Observer) {
	if !o.pending {
		o.pending = true
		n.pending = append(n.pending, o)
	}
	n.queueMicrotask()
}

// https://dom.spec.whatwg.org/#queue-a-mutation-observer-compound-microtask
func (n *Notifier) queueMicrotask() {
	if !n.queued {
		n.queued = true
		n.loop.Enqueue(eventloop.Microtask{Name: "MutationObserver", Site: n.loop.Site(), Run: n.notify})
	}
}

// https://dom.spec.whatwg.org/#notify-mutation-observers
func (n *Notifier) notify() {
	n.queued = false
	n.serve()
	for round := 1; n.UntilDry && len(n.pending)+len(n.slots) > 0 && n.loop.Err() == nil; round++ {
		if most := n.loop.Limits.Microtasks; round == most {
			n.loop.Exceed(core.MicrotaskLimit, most, nil) // elsewhere, each round is a microtask
		}
		n.serve()
	}
}

func (n *Notifier) serve() {
	// 1-5. What happens from here on belongs to the next round.
	observers := n.pending
	slots := n.slots
	n.pending = nil
	n.slots = nil
	for _, o := range observers {
		o.pending = false
	}
	if n.InCreationOrder {
		slices.SortFunc(observers, func(a, b *Observer) int { return a.order - b.order })
	}
	// 6. Serve each observer.
	for _, o := range observers {
		records := o.TakeRecords()
		o.dropTransients(everyOne)
		if len(records) > 0 {
			n.loop.Call(func() { o.callback(records) })
		}
	}
	// 7. Tell the slots.
	for _, slot := range slots {
		dom.Fire(n.host, slot, &dom.Event{Type: "slotchange", Bubbles: true})
	}
}
