package web

import (
	"cmp"
	"math"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

func declareEventInterfaces(s *webidl.Set) {
	declareEventInterface(s, `AnimationEvent AnimationPlaybackEvent BeforeUnloadEvent ClipboardEvent CommandEvent
		CompositionEvent CustomEvent DragEvent ErrorEvent FocusEvent FormDataEvent HashChangeEvent InputEvent
		KeyboardEvent MediaQueryListEvent MessageEvent MouseEvent PageTransitionEvent PointerEvent PopStateEvent
		ProgressEvent PromiseRejectionEvent StorageEvent SubmitEvent TaskPriorityChangeEvent TextEvent ToggleEvent
		TransitionEvent UIEvent WheelEvent ContentVisibilityAutoStateChangeEvent`)

	// https://w3c.github.io/uievents/#event-modifier-initializers
	extend(s, "MouseEvent KeyboardEvent", func(c class[*event]) {
		fields := map[string]string{"Control": "ctrlKey", "Shift": "shiftKey", "Alt": "altKey", "Meta": "metaKey"}
		c.Method("getModifierState", func(e *event, a call) any {
			key := a.Arg(0).String()
			return e.Fields[fields[key]] == true || e.Fields["modifier"+key] == true
		})
	})
	// https://drafts.csswg.org/cssom-view/#extensions-to-the-mouseevent-interface
	extend(s, "MouseEvent", func(c class[*event]) {
		for name := range strings.FieldsSeq("x y pageX pageY offsetX offsetY layerX layerY") {
			c.Get(name, func(e *event) any { return c.r.field(e, name, func() any { return c.r.coordinate(e, name) }) })
		}
	})
	// https://w3c.github.io/pointerevents/#dom-pointerevent-getcoalescedevents
	extend(s, "PointerEvent", func(c class[*event]) {
		c.Method("getCoalescedEvents", func(e *event, _ call) any {
			events := c.r.field(e, "coalescedEvents", func() any { return []any{} })
			return c.r.rt.Array(webidl.Items(c.r.ToJS(events))...)
		})
	})
	// https://w3c.github.io/uievents/#dom-uievent-which
	extend(s, "UIEvent", func(c class[*event]) {
		c.Get("which", func(e *event) any {
			number := func(name string) int { return c.r.ToJS(c.r.field(e, name, func() any { return 0 })).Int() }
			if !e.Trusted && idl.Lookup(e.Interface).Inherits("MouseEvent") {
				return number("button") + 1
			}
			return cmp.Or(number("which"), number("keyCode"))
		})
	})
	extend(s, "TextEvent", func(c class[*event]) {
		c.Get("data", func(e *event) any { return c.r.field(e, "data", func() any { return "" }) })
	})
}

// coordinate derives one of a mouse event that a script has made, from its place in the viewport.
func (r *Realm) coordinate(e *event, name string) float64 {
	space, axis := name[:len(name)-1], strings.ToUpper(name[len(name)-1:])
	client := r.ToJS(r.field(e, "client"+axis, func() any { return 0 })).Float()
	var origin geom.Rect
	if target, _ := e.Target().(node); space == "offset" && target.IsElement() {
		origin = r.window.View.Measure(target).OffsetBox()
	} else if space != "" {
		if space == "layer" {
			r.window.View.Force(true)
		}
		x, y := r.window.View.LastScroll()
		origin = geom.Rect{X: -x, Y: -y}
	}
	if axis == "X" {
		return math.Floor(client - origin.X)
	}
	return math.Floor(client - origin.Y)
}

// declareEventInterface declares interfaces that inherit from Event. Their IDL gives them a constructor, an attribute
// for each member of its dictionary, and a legacy method such as initCustomEvent. An event that the model fires has
// its attributes in [dom.Event.Fields].
func declareEventInterface(s *webidl.Set, names string) {
	for name := range strings.FieldsSeq(names) {
		declare(s, name, func(c class[*event]) {
			if m := c.Member("init"+name, false); m != nil {
				c.Action(m.Name, func(e *event, a call) { c.r.initEvent(e, m.Overloads[0], a) })
			}
			if c.Definition.Constructor != nil {
				defineEventConstructor(c, c.Definition.Constructor[0][1].Type)
			}
		})
	}
}

// https://dom.spec.whatwg.org/#concept-event-constructor
func defineEventConstructor(c class[*event], dictionary *idl.Type) {
	c.ConstructWith(func(a call, prototype value) value {
		e := c.r.blankEvent(c.Name, prototype)
		init := a.Arg(1)
		e.Type = a.Arg(0).String()
		e.Bubbles = init.Get("bubbles").Bool()
		e.Cancelable = init.Get("cancelable").Bool()
		e.Composed = init.Get("composed").Bool()
		for t := dictionary; t.Parent != nil; t = t.Parent {
			for _, f := range t.Fields {
				c.r.initField(e, f.Name, f.Type, init.Get(f.Name))
			}
		}
		return e.object.Value()
	})
	for m := range c.Remaining() {
		f := dictionary.Field(m.Name)
		if f != nil && m.Type != nil && c.Parent != "" {
			c.Accessor(m, func(e *event) any { return c.r.attributeOf(e, m, f) }, nil)
		}
	}
}

func (r *Realm) blankEvent(name string, prototype value) *event {
	return r.newEvent(prototype, &dom.Event{
		Interface: name,
		Fields:    map[string]any{},
		TimeStamp: r.loop.Now(),
		Activates: name == "MouseEvent" || r.Interface(name).Parent == "MouseEvent",
	})
}

// attributeOf returns an event's attribute, which is the default of its dictionary unless it has been set.
func (r *Realm) attributeOf(e *event, m *idl.Member, f *idl.Field) any {
	return r.field(e, m.Name, func() any {
		switch {
		case m.Name == "relatedTarget":
			return e.RelatedTarget
		case m.Type.Kind == idl.Sequence && !m.Type.Nullable:
			return e.object.SlotOr(m.Name, func() value { return r.rt.Array().Freeze() })
		case f.Default == idl.Null || m.Type.Nullable:
			return nil
		case f.Default != nil:
			return f.Default
		case m.Type.Kind == idl.Integer || m.Type.Kind == idl.Float:
			return 0
		case m.Type.Kind.IsString():
			return ""
		}
		return webidl.Undefined
	})
}

func (r *Realm) field(e *event, name string, otherwise func() any) any {
	if v, ok := e.object.Slot(name); ok {
		return v
	}
	switch field := e.Fields[name].(type) {
	case nil:
		return otherwise()
	case func() any:
		return field()
	default:
		return field
	}
}

func (r *Realm) initField(e *event, name string, t *idl.Type, v value) {
	var field any = v
	switch {
	case v.IsUndefined():
		return
	case name == "relatedTarget":
		e.RelatedTarget, _ = r.Native(v).(dom.Target)
		return
	case v.IsNull():
	case t.Kind == idl.Boolean:
		field = v.Bool()
	case t.Kind == idl.Integer:
		field = int(v.Float())
	case t.Kind == idl.Float:
		field = v.Float()
	case t.Kind.IsString():
		field = v.String()
	case t.Kind == idl.Sequence && e.Interface == "TouchEvent":
		field = r.newTouchList(webidl.Items(v))
	case t.Kind == idl.Sequence:
		field = r.rt.Array(webidl.Items(v)...).Freeze()
	}
	r.setField(e, name, field)
}

// initEvent is a method such as initCustomEvent, whose arguments after the third are named for attributes.
//
// https://dom.spec.whatwg.org/#dom-event-initevent
func (r *Realm) initEvent(e *event, arguments idl.Signature, a call) {
	if e.Dispatching() {
		return
	}
	e.Initialize(a.Arg(0).String(), a.Arg(1).Bool(), a.Arg(2).Bool())
	e.uninitialized = false
	if e.Fields == nil {
		e.Fields = map[string]any{}
	}
	for i, f := range arguments[3:] {
		r.initField(e, strings.TrimSuffix(f.Name, "Arg"), f.Type, a.Arg(3+i))
	}
}

var legacyEventNames = map[string]string{
	"event": "Event", "events": "Event", "htmlevents": "Event", "svgevents": "Event", "customevent": "CustomEvent",
	"uievent": "UIEvent", "uievents": "UIEvent", "mouseevent": "MouseEvent", "mouseevents": "MouseEvent",
	"keyboardevent": "KeyboardEvent", "focusevent": "FocusEvent", "compositionevent": "CompositionEvent",
	"dragevent":       "DragEvent",
	"hashchangeevent": "HashChangeEvent", "messageevent": "MessageEvent", "storageevent": "StorageEvent",
	"beforeunloadevent": "BeforeUnloadEvent", "textevent": "TextEvent",
}

// https://dom.spec.whatwg.org/#dom-document-createevent
func (r *Realm) createEvent(legacyName string) value {
	name := legacyEventNames[infra.Lower(legacyName)]
	if infra.Lower(legacyName) == "touchevent" && r.Viewport.IsTouch() {
		name = "TouchEvent"
	}
	if name == "" {
		r.throw("NotSupportedError", "createEvent cannot make a "+legacyName)
	}
	e := r.blankEvent(name, r.Interface(name).Prototype)
	e.uninitialized = true
	return e.object.Value()
}
