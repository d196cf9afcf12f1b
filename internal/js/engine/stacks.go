package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	lib "modernc.org/libquickjs"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/lazy"
	"github.com/loopsim/loopsim/trace"
)

// evalURL is what the engine calls the code of eval and new Function.
const evalURL = "<input>"

// A stackFrame is a line of a stack trace.
type stackFrame struct {
	site *trace.Site
	name string // of the function
}

func newStackFrame(site *trace.Site, function Value) stackFrame {
	name := function.peekString(lib.EJS_ATOM_name)
	if name == "" || name == "<eval>" {
		name = site.Function
	}
	if name == "" && site.URL == evalURL {
		name = "eval"
	}
	return stackFrame{site, name}
}

func (f stackFrame) isEval() bool { return f.site.URL == evalURL }

// String returns the frame as V8 prints it.
func (f stackFrame) String() string {
	url := f.site.URL
	if f.isEval() {
		url = "<anonymous>"
	}
	place := fmt.Sprintf("%s:%d:%d", url, f.site.Line, f.site.Column)
	if f.name == "" {
		return place
	}
	return f.name + " (" + place + ")"
}

// stackFrames returns up to limit running functions, innermost first. If below is a function, they start at its caller.
func (r *Context) stackFrames(limit int, below Value) (frames []stackFrame) {
	skipping := below.IsFunction()
	for frame := r.frame(); frame != nil && len(frames) < limit; frame = frameAt(frame.Fprev_frame) {
		function := Value{r, frame.Fcur_func}
		if skipping {
			skipping = !function.Is(below)
		} else if site := r.frameSite(frame); site != nil {
			frames = append(frames, newStackFrame(site, function))
		}
	}
	return frames
}

// stackTraceLimit returns Error.stackTraceLimit, which turns stacks off unless it is a number.
func (r *Context) stackTraceLimit() (limit int, on bool) {
	property, _ := r.Builtin("Error").peek(r.atom("stackTraceLimit"))
	if property.Kind() != Number {
		return 0, false
	}
	if property.Float() >= 1 {
		limit = int(min(property.Float(), stackSlots))
	}
	return limit, true
}

func formatFrames(frames []stackFrame) string {
	var text strings.Builder
	for _, frame := range frames {
		text.WriteString("\n    at " + frame.String())
	}
	return text.String()
}

// Stack returns the running scripts as the lines of a stack trace, each after a line break.
func (r *Context) Stack() string {
	limit, _ := r.stackTraceLimit()
	return formatFrames(r.stackFrames(limit, r.Undefined()))
}

// A capturedStack is the Go side of a stack property. As in V8, it becomes text when it is first read,
// so that it shows the name that a subclass's constructor has set.
type capturedStack struct {
	frames  []stackFrame
	site    *trace.Site // the first in a file, which neither a new stack nor a lower limit removes
	message *Ref        // as it was at first; nil to ask the object
}

// ShowLateMessages makes a stack start with the message that its error has when the stack is first read, as in Node.
func (r *Runtime) ShowLateMessages() { r.errors.lateMessage = true }

// CaptureStack gives an object a stack property, of the running scripts.
// If below is a function, its innermost call and all that it called are left out.
//
// https://v8.dev/docs/stack-trace-api
func (r *Context) CaptureStack(object, below Value) {
	limit, on := r.stackTraceLimit()
	r.Work(cost.StackTrace, 1)
	const enoughForASite = 4 // past a few frames of eval
	frames := r.stackFrames(max(limit, enoughForASite), below)
	if site := r.takeSyntaxSite(); site != nil {
		frames = slices.Insert(frames, 0, stackFrame{site: site})
	}
	stack := &capturedStack{frames: frames[:min(limit, len(frames))]}
	if i := slices.IndexFunc(frames, func(f stackFrame) bool { return !f.isEval() }); i >= 0 {
		stack.site = frames[i].site
	}
	holder := r.NewObject(r.Null(), stack)
	message, _ := object.peek(lib.EJS_ATOM_message)
	if object.Kind() == Error && !r.errors.lateMessage {
		stack.message = holder.Keep(message)
	}
	if !on {
		holder.SetSlot("stack", r.Undefined())
	}
	if _, made := r.builtin["getStack"]; !made {
		r.builtin["getStack"] = r.Function("", 0, r.getStack).Ref()
		r.builtin["setStack"] = r.Function("", 1, r.setStack).Ref()
	}
	object.DefineAccessor("stack", r.Builtin("getStack"), r.Builtin("setStack"), Configurable)
	object.hide(holder.Value())
}

// stackHolder returns the first of an object and its prototypes that has a captured stack, with that stack's holder.
func (v Value) stackHolder() (owner Value, holder *Object) {
	for v.IsObject() {
		if holder := v.hidden().Object(); holder != nil {
			if _, ok := holder.Native.(*capturedStack); ok {
				return v, holder
			}
		}
		if v.class() == lib.EJS_CLASS_PROXY {
			break
		}
		v = v.Prototype()
	}
	return v, nil
}

func (r *Context) getStack(c Call) Value {
	owner, holder := c.This.stackHolder()
	if holder == nil {
		return r.Undefined()
	}
	stack, formatted := holder.Slot("stack")
	if !formatted {
		stack = r.formatStack(owner, holder.Native.(*capturedStack))
		holder.SetSlot("stack", stack)
	}
	return stack
}

func (r *Context) setStack(c Call) Value {
	if _, holder := c.This.stackHolder(); holder != nil {
		holder.SetSlot("stack", c.Arg(0))
	}
	return r.Undefined()
}

func (r *Context) formatStack(object Value, stack *capturedStack) Value {
	if r.errors.preparing {
		// A hook or a getter has asked for the stack that it is helping to make.
		return r.String(object.peekString(lib.EJS_ATOM_name) + ": " + object.peekString(lib.EJS_ATOM_message) +
			formatFrames(stack.frames))
	}
	if r.runningCode() != 0 { // and not for a report
		r.Work(cost.StackTrace, 1)
	}
	r.errors.preparing = true
	defer func() { r.errors.preparing = false }()
	if prepare := r.Builtin("Error").Get("prepareStackTrace"); prepare.IsFunction() {
		sites := make([]Value, len(stack.frames))
		for i, frame := range stack.frames {
			sites[i] = r.callSite(frame)
		}
		return prepare.Call(r.Builtin("Error"), object, r.Array(sites...))
	}
	return r.String(stack.heading(object) + formatFrames(stack.frames))
}

// https://tc39.es/ecma262/#sec-error.prototype.tostring
func (s *capturedStack) heading(object Value) string {
	name := "Error"
	if property := object.Get("name"); !property.IsUndefined() {
		name = property.String()
	}
	message := object.Get("message")
	if s.message != nil && s.message.Value().Bool() {
		message = s.message.Value()
	}
	if message.IsUndefined() || message.String() == "" {
		return name
	}
	if name == "" {
		return message.String()
	}
	return name + ": " + message.String()
}

// takeSyntaxSite returns where in a file the parser has just failed, or nil.
func (r *Context) takeSyntaxSite() *trace.Site {
	site := r.errors.syntax
	r.errors.syntax = nil
	if site == nil || r.compiling == nil || site.URL == evalURL {
		return nil
	}
	r.compiling.restore(site)
	return site
}

// hide gives an object its one hidden property.
func (v Value) hide(value Value) {
	const flags = lib.MJS_PROP_C_W_E | lib.MJS_PROP_NO_EXOTIC
	check(lib.XJS_DefinePropertyValue(v.r.tls, v.r.ctx(), v.raw, hiddenKey, dup(value.raw), flags))
}

// hidden returns what hide was given, or undefined.
func (v Value) hidden() Value {
	if !v.IsObject() || v.hasTraps() {
		return v.r.Undefined()
	}
	property, _ := v.Own(v.r.atomValue(hiddenKey))
	return property.Value
}

var stackLine = lazy.Regexp(`(?m)^    at (?:(\S.*?) \()?((?:https?|blob|data):.*):(\d+):(\d+)\)?$`)

// ErrorSite returns the place in a page where an error was made, or nil.
func (v Value) ErrorSite() *trace.Site {
	if !v.IsObject() || v.Kind() == Proxy {
		return nil
	}
	if _, holder := v.stackHolder(); holder != nil {
		site := holder.Native.(*capturedStack).site
		if site == nil {
			return nil
		}
		return new(*site)
	}
	// An object that only looks like an error may have borrowed a stack.
	m := stackLine().FindStringSubmatch(v.peekString(lib.EJS_ATOM_stack))
	if m == nil {
		return nil
	}
	site := &trace.Site{Function: m[1], URL: m[2]}
	site.Line, _ = strconv.Atoi(m[3])
	site.Column, _ = strconv.Atoi(m[4])
	return site
}
