package bindings

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
)

// An event's attributes are listed with their defaults, whose types say how they are converted.
// nil takes any value, and these stand for the rest.
type (
	relatedTarget struct{}
	portList      struct{}
	required      struct{}
)

var (
	eventAttributes = map[string]dict{}
	modifiers       = dict{{"ctrlKey", false}, {"shiftKey", false}, {"altKey", false}, {"metaKey", false}}
)

func init() {
	declareEvent("CustomEvent : Event", member{"detail", nil})
	declareEvent("ErrorEvent : Event", dict{
		{"message", ""},
		{"filename", ""},
		{"lineno", 0},
		{"colno", 0},
		{"error", undefined},
	}...)
	declareEvent("PromiseRejectionEvent : Event", dict{{"promise", required{}}, {"reason", undefined}}...)
	declareEvent("MessageEvent : Event", dict{
		{"data", nil},
		{"origin", ""},
		{"lastEventId", ""},
		{"source", nil},
		{"ports", portList{}},
	}...)
	declareEvent("ProgressEvent : Event", dict{{"lengthComputable", false}, {"loaded", 0.0}, {"total", 0.0}}...)
	declareEvent("TaskPriorityChangeEvent : Event", member{"previousPriority", required{}})

	for _, d := range []*definition{
		declareEvent("PageTransitionEvent : Event", member{"persisted", false}),
		declareEvent("HashChangeEvent : Event", dict{{"oldURL", ""}, {"newURL", ""}}...),
		declareEvent("PopStateEvent : Event", member{"state", nil}),
		declareEvent("ToggleEvent : Event", dict{{"oldState", ""}, {"newState", ""}}...),
		declareEvent("BeforeUnloadEvent : Event"),
		declareEvent("ClipboardEvent : Event", member{"clipboardData", nil}),
		declareEvent("SubmitEvent : Event", member{"submitter", nil}),
		declareEvent("StorageEvent : Event", dict{
			{"key", nil},
			{"oldValue", nil},
			{"newValue", nil},
			{"url", ""},
			{"storageArea", nil},
		}...),
		declareEvent("TransitionEvent : Event", dict{
			{"propertyName", ""},
			{"elapsedTime", 0.0},
			{"pseudoElement", ""},
		}...),
		declareEvent("AnimationEvent : Event", dict{
			{"animationName", ""},
			{"elapsedTime", 0.0},
			{"pseudoElement", ""},
		}...),
		declareEvent("AnimationPlaybackEvent : Event", dict{{"currentTime", nil}, {"timelineTime", nil}}...),
		declareEvent("MediaQueryListEvent : Event", dict{{"media", ""}, {"matches", false}}...),

		// https://w3c.github.io/uievents/
		declareEvent("UIEvent : Event", dict{{"view", nil}, {"detail", 0}, {"which", 0}}...),
		declareEvent("FocusEvent : UIEvent", member{"relatedTarget", relatedTarget{}}),
		declareEvent("InputEvent : UIEvent", dict{{"data", nil}, {"inputType", ""}, {"isComposing", false}}...),
		declareEvent("CompositionEvent : UIEvent", member{"data", ""}),
		declareEvent("TextEvent : UIEvent", member{"data", ""}),
		declareEvent("KeyboardEvent : UIEvent", slices.Concat(modifiers, dict{
			{"key", ""},
			{"code", ""},
			{"location", 0},
			{"repeat", false},
			{"isComposing", false},
			{"charCode", 0},
			{"keyCode", 0},
		})...),
		declareEvent("MouseEvent : UIEvent", slices.Concat(modifiers, dict{
			{"screenX", 0}, {"screenY", 0}, {"clientX", 0}, {"clientY", 0}, {"pageX", 0}, {"pageY", 0}, {"offsetX", 0},
			{"offsetY", 0},
			{"movementX", 0}, {"movementY", 0}, {"button", 0}, {"buttons", 0}, {"relatedTarget", relatedTarget{}},
		})...),
		declareEvent("WheelEvent : MouseEvent", dict{
			{"deltaX", 0.0},
			{"deltaY", 0.0},
			{"deltaZ", 0.0},
			{"deltaMode", 0},
		}...),
		declareEvent("DragEvent : MouseEvent", member{"dataTransfer", nil}),
		declareEvent("PointerEvent : MouseEvent", dict{
			{"pointerId", 0}, {"width", 1.0}, {"height", 1.0}, {"pressure", 0.0}, {"tiltX", 0}, {"tiltY", 0},
			{"twist", 0},
			{"tangentialPressure", 0.0}, {"pointerType", ""}, {"isPrimary", false},
		}...),
	} {
		d.exposed = inWindow
	}

	legacyInit("CustomEvent", "detail")
	legacyInit("MessageEvent", "data origin lastEventId source ports")
	legacyInit("CompositionEvent", "view data")
	legacyInit("StorageEvent", "key oldValue newValue url storageArea")
	legacyInit("UIEvent", "view detail")
	legacyInit("KeyboardEvent", "view key location ctrlKey altKey shiftKey metaKey")
	legacyInit(
		"MouseEvent",
		"view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget",
	)
	extend("MouseEvent KeyboardEvent", func(c class[*event]) {
		fields := map[string]string{"Control": "ctrlKey", "Shift": "shiftKey", "Alt": "altKey", "Meta": "metaKey"}
		c.method("getModifierState", 1, func(e *event, a call) any {
			return e.Fields[fields[a.Arg(0).String()]] == true
		})
	})
	extend("MouseEvent", func(c class[*event]) {
		c.get("x", func(e *event) any { return c.field(e, member{"clientX", 0}) })
		c.get("y", func(e *event) any { return c.field(e, member{"clientY", 0}) })
	})
	extend("KeyboardEvent", func(c class[*event]) {
		c.constants(
			numbered(
				0, "DOM_KEY_LOCATION_STANDARD DOM_KEY_LOCATION_LEFT DOM_KEY_LOCATION_RIGHT DOM_KEY_LOCATION_NUMPAD",
			),
		)
	})
	extend("WheelEvent", func(c class[*event]) {
		c.constants(numbered(0, "DOM_DELTA_PIXEL DOM_DELTA_LINE DOM_DELTA_PAGE"))
	})
}

// declareEvent declares an event interface. Its constructor takes each attribute from the init dictionary.
//
// https://dom.spec.whatwg.org/#concept-event-constructor
func declareEvent(heading string, attributes ...member) *definition {
	name, parent, _ := strings.Cut(heading, " : ")
	d := declare(heading, everywhere, func(c class[*event]) {
		c.constructWith(1, func(a call, prototype value) value {
			e := c.blankEvent(name, prototype)
			init := a.Arg(1)
			e.Type = a.Arg(0).String()
			e.Bubbles = option(init, "bubbles").Bool()
			e.Cancelable = option(init, "cancelable").Bool()
			e.Composed = option(init, "composed").Bool()
			for _, attribute := range allEventAttributes(name) {
				c.initField(e, attribute, option(init, attribute.name))
			}
			return e.object.Value()
		})
		for _, attribute := range attributes {
			c.get(attribute.name, func(e *event) any { return c.field(e, attribute) })
		}
	})
	d.parent = parent
	eventAttributes[name] = attributes
	return d
}

// allEventAttributes returns inherited attributes first and each interface's by name, as a dictionary is read.
func allEventAttributes(name string) dict {
	if name == "" {
		return nil
	}
	own := slices.SortedFunc(slices.Values(eventAttributes[name]), func(a, b member) int {
		return strings.Compare(a.name, b.name)
	})
	return append(allEventAttributes(definitions[name].parent), own...)
}

func (r *Realm) blankEvent(name string, prototype value) *event {
	isMouseEvent := name == "MouseEvent" || definitions[name].parent == "MouseEvent"
	return r.newEvent(prototype, &dom.Event{
		Interface: name,
		Fields:    map[string]any{},
		TimeStamp: r.agent.Now(),
		Activates: isMouseEvent,
	})
}

func (r *Realm) field(e *event, attribute member) any {
	if v, ok := e.object.Slot(attribute.name); ok {
		return v
	} else if get, ok := e.Fields[attribute.name].(func() any); ok {
		return get()
	} else if field, ok := e.Fields[attribute.name]; ok {
		return field
	}
	switch attribute.value.(type) {
	case relatedTarget:
		return e.RelatedTarget
	case portList:
		r.setField(e, attribute.name, r.rt.Array().Freeze())
		return r.field(e, attribute)
	case required:
		return undefined
	}
	return attribute.value
}

func (r *Realm) initField(e *event, attribute member, v value) {
	if v.IsUndefined() {
		if attribute.value == (required{}) {
			r.rt.ThrowTypeError("the member " + attribute.name + " is required")
		}
		return
	}
	var field any = v
	switch attribute.value.(type) {
	case bool:
		field = v.Bool()
	case int:
		field = v.Int()
	case float64:
		field = finite(v)
	case string:
		field = v.String()
	case portList:
		field = list(r, sequence(v, r.port)).Freeze()
	case relatedTarget:
		e.RelatedTarget = nil
		if !v.IsNull() {
			e.RelatedTarget = as[dom.Target](r, v, "EventTarget")
		}
		return
	}
	if attribute.name == "view" && !v.IsNull() {
		as[global](r, v, "Window")
	}
	r.setField(e, attribute.name, field)
}

// legacyInit defines a method such as initCustomEvent, whose arguments after the third set the attributes named.
func legacyInit(name, attributes string) {
	extend(name, func(c class[*event]) {
		c.action("init"+name, 1, func(e *event, a call) {
			eventType := a.Arg(0).String()
			all := allEventAttributes(name)
			if e.Dispatching() {
				return
			}
			e.Initialize(eventType, a.Arg(1).Bool(), a.Arg(2).Bool())
			e.uninitialized = false
			if e.Fields == nil {
				e.Fields = map[string]any{}
			}
			for i, attribute := range dom.Fields(attributes) {
				c.initField(e, all[slices.IndexFunc(all, func(m member) bool {
					return m.name == attribute
				})], a.Arg(3+i))
			}
		})
	})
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
	name := legacyEventNames[dom.Lower(legacyName)]
	if name == "" {
		r.throw("NotSupportedError", "createEvent cannot make a "+legacyName)
	}
	e := r.blankEvent(name, r.interfaceNamed(name).prototype)
	e.uninitialized = true
	return e.object.Value()
}
