package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
)

const frameStart = "\n    at"

// describeError returns an error without its properties.
func (in *inspector) describeError(v engine.Value, constructor string) string {
	if !in.Stacks {
		if len(in.path) > 0 {
			return "[" + errorHeading(v) + "]"
		}
		return errorHeading(v)
	}
	stack := withClass(stackOf(v), textAt(v, "name"), constructor)
	heading, frames := splitStack(stack, textAt(v, "message"))
	text := "[" + heading + "]"
	if frames != nil {
		text = heading + "\n" + strings.Join(withoutFramesOfCause(frames, v), "\n")
	}
	return strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", in.indent))
}

// errorKeys leaves out the keys that only repeat the stack, and returns the hidden ones that are shown all the same.
func errorKeys(v engine.Value, keys []engine.Value) (shown, hidden []engine.Value) {
	stack := stackOf(v)
	shown = slices.DeleteFunc(keys, func(key engine.Value) bool {
		if !key.IsString() {
			return false
		}
		name := key.String()
		return name == "stack" || (name == "name" || name == "message") && strings.Contains(stack, textAt(v, name))
	})
	for _, name := range []string{"cause", "errors"} {
		key := v.Context().String(name)
		own, has := v.Own(key)
		isListed := slices.ContainsFunc(shown, func(k engine.Value) bool { return k.IsString() && k.String() == name })
		if has && !isListed && (name == "cause" || own.Value.Kind() == engine.Array) {
			hidden = append(hidden, key)
		}
	}
	return shown, hidden
}

// textAt returns a property that is a string, or else "". A getter that throws must not keep an error from being shown.
func textAt(v engine.Value, name string) (text string) {
	v.Context().Try(func() {
		if property := v.Get(name); property.IsString() {
			text = property.String()
		}
	})
	return text
}

func stackOf(v engine.Value) string {
	if stack := textAt(v, "stack"); stack != "" {
		return stack
	}
	return errorHeading(v)
}

// withClass names the class of an error that has only inherited its name.
func withClass(stack, name, class string) string {
	rest, named := strings.CutPrefix(stack, name)
	if !named || !strings.HasSuffix(name, "Error") || rest != "" && rest[0] != ':' && rest[0] != '\n' {
		return stack
	}
	if class = cmp.Or(class, name); strings.Contains(class, name) {
		return class + rest
	}
	return class + " [" + name + "]" + rest
}

// splitStack looks for the frames after the message, which may quote another stack.
func splitStack(stack, message string) (heading string, frames []string) {
	from := 0
	if at := strings.Index(stack, message); at > 0 {
		from = at + len(message)
	}
	at := strings.Index(stack[from:], frameStart)
	if at < 0 {
		return stack, nil
	}
	return stack[:from+at], strings.Split(stack[from+at+1:], "\n")
}

// withoutFramesOfCause shortens the first run of four or more frames that an error shares with its cause.
func withoutFramesOfCause(frames []string, v engine.Value) []string {
	cause, _ := v.Own(v.Context().String("cause"))
	if !cause.Value.IsObject() || !isError(cause.Value) {
		return frames
	}
	_, others := splitStack(stackOf(cause.Value), "")
	for i, frame := range frames {
		at := slices.Index(others, frame)
		run := 0
		for at >= 0 && i+run < len(frames) && at+run < len(others) && frames[i+run] == others[at+run] {
			run++
		}
		if run >= 4 {
			note := fmt.Sprintf("    ... %d lines matching cause stack trace ...", run-2)
			return slices.Replace(frames, i+1, i+run-1, note)
		}
	}
	return frames
}
