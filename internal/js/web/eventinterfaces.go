package web

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// An event's attributes are listed with their defaults, whose types say how they are converted.
// nil takes any value, and these stand for the rest.
type (
	relatedTarget struct{}
	portList      struct{}
	required      struct{}
)

var (
	modifiers = dict{{"ctrlKey", false}, {"shiftKey", false}, {"altKey", false}, {"metaKey", false}}
)

func declareEventInterfaces(s *webidl.Set) {
	declareEvent(s, "CustomEvent : Event", member{"detail", nil})
	declareEvent(s, "ErrorEvent : Event", dict{
		{"message", ""},
		{"filename", ""},
		{"lineno", 0},
		{"colno", 0},
		{"error", webidl.Undefined},
	}...)
	declareEvent(s, "PromiseRejectionEvent : Event", dict{{"promise", required{}}, {"reason", webidl.Undefined}}...)
	declareEvent(s, "MessageEvent : Event", dict{
		{"data", nil},
		{"origin", ""},
		{"lastEventId", ""},
		{"source", nil},
		{"ports", portList{}},
	}...)
	declareEvent(s, "ProgressEvent : Event", dict{{"lengthComputable", false}, {"loaded", 0.0}, {"total", 0.0}}...)
	declareEvent(s, "TaskPriorityChangeEvent : Event", member{"previousPriority", required{}})

	for _, d := range []*webidl.Definition{
		declareEvent(s, "PageTransitionEvent : Event", member{"persisted", false}),
		declareEvent(s, "HashChangeEvent : Event", dict{{"oldURL", ""}, {"newURL", ""}}...),
		declareEvent(s, "PopStateEvent : Event", member{"state", nil}),
		declareEvent(s, "ToggleEvent : Event", dict{{"oldState", ""}, {"newState", ""}}...),
		declareEvent(s, "BeforeUnloadEvent : Event"),
		declareEvent(s, "ClipboardEvent : Event", member{"clipboardData", nil}),
		declareEvent(s, "SubmitEvent : Event", member{"submitter", nil}),
		declareEvent(s, "StorageEvent : Event", dict{
			{"key", nil},
			{"oldValue", nil},
			{"newValue", nil},
			{"url", ""},
			{"storageArea", nil},
		}...),
		declareEvent(s, "TransitionEvent : Event", dict{
			{"propertyName", ""},
			{"elapsedTime", 0.0},
			{"pseudoElement", ""},
		}...),
		declareEvent(s, "AnimationEvent : Event", dict{
			{"animationName", ""},
			{"elapsedTime", 0.0},
			{"pseudoElement", ""},
		}...),
		declareEvent(s, "AnimationPlaybackEvent : Event", dict{{"currentTime", nil}, {"timelineTime", nil}}...),
		declareEvent(s, "MediaQueryListEvent : Event", dict{{"media", ""}, {"matches", false}}...),

		// https://w3c.github.io/uievents/
		declareEvent(s, "UIEvent : Event", dict{{"view", nil}, {"detail", 0}, {"which", 0}}...),
		declareEvent(s, "FocusEvent : UIEvent", member{"relatedTarget", relatedTarget{}}),
		declareEvent(s, "InputEvent : UIEvent", dict{{"data", nil}, {"inputType", ""}, {"isComposing", false}}...),
		declareEvent(s, "CompositionEvent : UIEvent", member{"data", ""}),
		declareEvent(s, "TextEvent : UIEvent", member{"data", ""}),
		declareEvent(s, "KeyboardEvent : UIEvent", slices.Concat(modifiers, dict{
			{"key", ""},
			{"code", ""},
			{"location", 0},
			{"repeat", false},
			{"isComposing", false},
			{"charCode", 0},
			{"keyCode", 0},
		})...),
		declareEvent(s, "MouseEvent : UIEvent", slices.Concat(modifiers, dict{
			{"screenX", 0}, {"screenY", 0}, {"clientX", 0}, {"clientY", 0}, {"pageX", 0}, {"pageY", 0}, {"offsetX", 0},
			{"offsetY", 0},
			{"movementX", 0}, {"movementY", 0}, {"button", 0}, {"buttons", 0}, {"relatedTarget", relatedTarget{}},
		})...),
		declareEvent(s, "WheelEvent : MouseEvent", dict{
			{"deltaX", 0.0},
			{"deltaY", 0.0},
			{"deltaZ", 0.0},
			{"deltaMode", 0},
		}...),
		declareEvent(s, "DragEvent : MouseEvent", member{"dataTransfer", nil}),
		declareEvent(s, "PointerEvent : MouseEvent", dict{
			{"pointerId", 0}, {"width", 1.0}, {"height", 1.0}, {"pressure", 0.0}, {"tiltX", 0}, {"tiltY", 0},
			{"twist", 0},
			{"tangentialPressure", 0.0}, {"pointerType", ""}, {"isPrimary", false},
		}...),
	} {
		d.Exposed = webidl.InWindow
	}

	legacyInit(s, "CustomEvent", "detail")
	legacyInit(s, "MessageEvent", "data origin lastEventId source ports")
	legacyInit(s, "CompositionEvent", "view data")
	legacyInit(s, "StorageEvent", "key oldValue newValue url storageArea")
	legacyInit(s, "UIEvent", "view detail")
	legacyInit(s, "KeyboardEvent", "view key location ctrlKey altKey shiftKey metaKey")
	legacyInit(s, "MouseEvent",
		"view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget")
	extend(s, "MouseEvent KeyboardEvent", func(c class[*event]) {
		fields := map[string]string{"Control": "ctrlKey", "Shift": "shiftKey", "Alt": "altKey", "Meta": "metaKey"}
		c.Method("getModifierState", 1, func(e *event, a call) any {
			return e.Fields[fields[a.Arg(0).String()]] == true
		})
	})
	extend(s, "MouseEvent", func(c class[*event]) {
		c.Get("x", func(e *event) any { return c.field(e, member{"clientX", 0}) })
		c.Get("y", func(e *event) any { return c.field(e, member{"clientY", 0}) })
	})
	extend(s, "KeyboardEvent", func(c class[*event]) {
		for i, name := range []string{"STANDARD", "LEFT", "RIGHT", "NUMPAD"} {
			c.Constants(dict{{"DOM_KEY_LOCATION_" + name, i}})
		}
	})
	extend(s, "WheelEvent", func(c class[*event]) {
		c.Constants(webidl.Numbered(0, "DOM_DELTA_PIXEL DOM_DELTA_LINE DOM_DELTA_PAGE"))
	})
}

// declareEvent declares an event interface. Its constructor takes each attribute from the init dictionary.
//
// https://dom.spec.whatwg.org/#concept-event-constructor
func declareEvent(s *webidl.Set, heading string, attributes ...member) *webidl.Definition {
	name, _, _ := strings.Cut(heading, " : ")
	d := declare(s, heading, webidl.Everywhere, func(c class[*event]) {
		c.ConstructWith(1, func(a call, prototype value) value {
			e := c.blankEvent(name, prototype)
			init := a.Arg(1)
			e.Type = a.Arg(0).String()
			e.Bubbles = webidl.Option(init, "bubbles").Bool()
			e.Cancelable = webidl.Option(init, "cancelable").Bool()
			e.Composed = webidl.Option(init, "composed").Bool()
			for _, attribute := range c.allEventAttributes(name) {
				c.initField(e, attribute, webidl.Option(init, attribute.Name))
			}
			return e.object.Value()
		})
		for _, attribute := range attributes {
			c.Get(attribute.Name, func(e *event) any { return c.field(e, attribute) })
		}
	})
	d.Data = dict(attributes)
	return d
}

// allEventAttributes returns inherited attributes first and each interface's by name, as a dictionary is read.
func (r *Realm) allEventAttributes(name string) dict {
	if name == "" {
		return nil
	}
	d := r.Interface(name).Definition
	own, _ := d.Data.(dict)
	byName := func(a, b member) int { return strings.Compare(a.Name, b.Name) }
	return append(r.allEventAttributes(d.Parent), slices.SortedFunc(slices.Values(own), byName)...)
}

func (r *Realm) blankEvent(name string, prototype value) *event {
	isMouseEvent := name == "MouseEvent" || r.Interface(name).Parent == "MouseEvent"
	return r.newEvent(prototype, &dom.Event{
		Interface: name,
		Fields:    map[string]any{},
		TimeStamp: r.loop.Now(),
		Activates: isMouseEvent,
	})
}

func (r *Realm) field(e *event, attribute member) any {
	if v, ok := e.object.Slot(attribute.Name); ok {
		return v
	} else if get, ok := e.Fields[attribute.Name].(func() any); ok {
		return get()
	} else if field, ok := e.Fields[attribute.Name]; ok {
		return field
	}
	switch attribute.Value.(type) {
	case relatedTarget:
		return e.RelatedTarget
	case portList:
		r.setField(e, attribute.Name, r.rt.Array().Freeze())
		return r.field(e, attribute)
	case required:
		return webidl.Undefined
	}
	return attribute.Value
}

func (r *Realm) initField(e *event, attribute member, v value) {
	if v.IsUndefined() {
		if attribute.Value == (required{}) {
			r.rt.ThrowTypeError("the member " + attribute.Name + " is required")
		}
		return
	}
	var field any = v
	switch attribute.Value.(type) {
	case bool:
		field = v.Bool()
	case int:
		field = v.Int()
	case float64:
		field = webidl.Finite(v)
	case string:
		field = v.String()
	case portList:
		field = webidl.List(r, webidl.Sequence(v, r.Port)).Freeze()
	case relatedTarget:
		e.RelatedTarget = nil
		if !v.IsNull() {
			e.RelatedTarget = webidl.As[dom.Target](r, v, "EventTarget")
		}
		return
	}
	if attribute.Name == "view" && !v.IsNull() {
		webidl.As[global](r, v, "Window")
	}
	r.setField(e, attribute.Name, field)
}

// legacyInit defines a method such as initCustomEvent, whose arguments after the third set the attributes named.
func legacyInit(s *webidl.Set, name, attributes string) {
	extend(s, name, func(c class[*event]) {
		c.Action("init"+name, 1, func(e *event, a call) {
			eventType := a.Arg(0).String()
			all := c.allEventAttributes(name)
			if e.Dispatching() {
				return
			}
			e.Initialize(eventType, a.Arg(1).Bool(), a.Arg(2).Bool())
			e.uninitialized = false
			if e.Fields == nil {
				e.Fields = map[string]any{}
			}
			for i, attribute := range infra.Fields(attributes) {
				c.initField(e, all[slices.IndexFunc(all, func(m member) bool {
					return m.Name == attribute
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
	name := legacyEventNames[infra.Lower(legacyName)]
	if name == "" {
		r.throw("NotSupportedError", "createEvent cannot make a "+legacyName)
	}
	e := r.blankEvent(name, r.Interface(name).Prototype)
	e.uninitialized = true
	return e.object.Value()
}
