package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/engine"
)

// custom returns what an object asks to have printed in its place, or else the object.
func (in *inspector) custom(v engine.Value, level int) engine.Value {
	if in.IgnoreCustom {
		return v
	}
	r := v.Context()
	method := v.GetKey(r.Builtin("Symbol").Invoke("for", r.String("nodejs.util.inspect.custom")))
	if !method.IsFunction() && (in.Custom == nil || v.Kind() != engine.HostObject) {
		return v
	}
	// A prototype's method is for its instances.
	if class, _ := v.Own(r.String("constructor")); class.Value.IsFunction() && class.Value.Get("prototype").Is(v) {
		return v
	}
	if in.Custom != nil {
		return in.Custom(in.Options, method, v, in.depth-level)
	}
	return method.Call(v, r.Number(float64(in.depth-level)), r.Object())
}

// accessor prints a property with a getter, which is called if the option getters names its kind.
func (in *inspector) accessor(label, kind string, v, getter engine.Value, level int) string {
	if in.Getters != "all" && in.Getters != kind {
		return in.paint(engine.Function, "["+label+"]")
	}
	var result *engine.Ref
	if thrown, threw := v.Context().Try(func() { result = getter.Call(v).Ref() }); threw {
		return "[" + label + ": <Inspection threw (" + Thrown(thrown) + ")>]"
	}
	defer result.Release()
	if result.Value().IsObject() {
		return "[" + label + "] " + in.value(result.Value(), level)
	}
	return "[" + label + ": " + in.value(result.Value(), level) + "]"
}

func (in *inspector) keyName(key engine.Value) string {
	name := propertyName(key)
	if in.Colors && (key.Kind() == engine.Symbol || name != key.String()) {
		return in.paint(engine.String, name)
	}
	return name
}

// hiddenKeys returns an object's own keys that are not enumerable.
func hiddenKeys(v engine.Value) (keys []engine.Value) {
	r := v.Context()
	isEnumerable := r.Builtin("Object").Get("prototype").Get("propertyIsEnumerable")
	all := r.Builtin("Reflect").Invoke("ownKeys", v)
	for i := range all.Get("length").Int() {
		if key := all.Index(i); !isEnumerable.Call(v, key).Bool() {
			keys = append(keys, key)
		}
	}
	return keys
}

func (in *inspector) sort(entries []string) {
	if in.Compare != nil {
		slices.SortStableFunc(entries, in.Compare)
	} else if in.Sorted {
		slices.Sort(entries)
	}
}

func hasContents(v engine.Value) bool {
	tag := v.GetKey(v.Context().Symbol("toStringTag"))
	return tag.IsString() && (tag.String() == "WeakMap" || tag.String() == "WeakSet")
}

// contents returns the entries of an ArrayBuffer or a weak collection.
func (in *inspector) contents(v engine.Value) []string {
	if v.Kind() != engine.ArrayBuffer {
		return []string{in.paint(engine.Function, "<items unknown>")}
	}
	if v.Detached() {
		return []string{"(detached)", "[byteLength]: 0"}
	}
	data := v.Bytes()
	shown := min(len(data), in.maxItems())
	text := fmt.Sprintf("% x", data[:shown])
	if shown < len(data) {
		text += " ... " + count(len(data)-shown, "more byte")
	}
	return []string{"[Uint8Contents]: <" + text + ">", fmt.Sprint("[byteLength]: ", len(data))}
}

// primitive groups the digits of a number, if that is asked for.
func (o Options) primitive(v engine.Value) string {
	text := primitive(v)
	if !o.Separators || v.Kind() != engine.Number && v.Kind() != engine.BigInt || strings.ContainsAny(text, "eIN") {
		return text
	}
	point := len(strings.TrimSuffix(text, "n"))
	if at := strings.IndexByte(text, '.'); at >= 0 {
		point = at
	}
	var grouped strings.Builder
	for i, c := range []byte(text) {
		distance := point - i
		if i > point {
			distance++
		}
		if i > 0 && isDigit(c) && isDigit(text[i-1]) && distance%3 == 0 {
			grouped.WriteByte('_')
		}
		grouped.WriteByte(c)
	}
	return grouped.String()
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
