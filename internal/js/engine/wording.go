package engine

import (
	"cmp"
	"fmt"
	"strings"

	lib "modernc.org/libquickjs"
)

// A failure is the engine's running function at the time of an error.
// Pages match on V8's messages, and people search for them, so the engine's are put in those words.
type failure struct {
	r      *Context
	frame  *lib.TJSStackFrame // nil if nothing is running
	script *moment            // nil in a built-in
}

var rewordings = map[string]string{
	"stack overflow":                      "Maximum call stack size exceeded",
	"invalid string length":               "Invalid string length",
	"string too long":                     "Invalid string length",
	"invalid array length":                "Invalid array length",
	"'this' can be initialized only once": "Super constructor may only be called once",
	"cannot convert symbol to string":     "Cannot convert a Symbol value to a string",
	"cannot convert symbol to number":     "Cannot convert a Symbol value to a number",
	"BigInt division by zero":             "Division by zero",
	"toPrimitive":                         "Cannot convert object to primitive value",
	"empty array":                         "Reduce of empty array with no initial value",
	"radix must be between 2 and 36":      "toString() radix argument must be between 2 and 36",
	"Date value is NaN":                   "Invalid time value",
	"expecting hex digit":                 "URI malformed",
	"malformed UTF-8":                     "URI malformed",
	"invalid value used as WeakMap key":   "Invalid value used as weak map key",
	"invalid value used as WeakSet key":   "Invalid value used in weak set",
	"circular reference":                  "Converting circular structure to JSON",
	"unexpected token in expression: ''":  "Unexpected end of input",
	"promise self resolution":             "Chaining cycle detected for promise #<Promise>",
	"cannot invoke a running generator":   "Generator is already running",
	"this is not initialized": "Must call super constructor in derived class before accessing 'this' " +
		"or returning from derived constructor",
}

// A rewordingRule handles the messages that have some text before and after a part that varies.
// It returns "" to keep the message.
type rewordingRule struct {
	before, after string
	reword        func(f failure, part string) string
}

func sentence(format string) func(failure, string) string {
	return func(_ failure, part string) string { return fmt.Sprintf(format, part) }
}

var rewordingRules = []rewordingRule{
	{"not a function", "", failure.notCallable},
	{"", "not a constructor", failure.notCallable},
	{"cannot read property ", "", failure.cannotRead},
	{"cannot set property ", "", failure.cannotSet},
	{"value is not iterable", "", failure.notIterable},
	{"cannot convert to object", "", failure.notAnObject},
	{"'", "' is not defined", sentence("%s is not defined")},
	{"", " is not initialized", sentence("Cannot access '%s' before initialization")},
	{"unexpected token in expression: ", "", sentence("Unexpected token %s")},
	{"'", "' is read-only", failure.readOnly},
	{"object is not extensible", "", failure.notExtensible},
	{"no setter for property", "", withKey("Cannot set property %s of #<Object> which has only a getter")},
	{"could not delete property", "", withKey("Cannot delete property '%s' of #<Object>")},
	{"property is not configurable", "", failure.notConfigurable},
	{"not an object", "", failure.setOnPrimitive},
	{"invalid 'in' operand", "", failure.badIn},
	{"invalid 'instanceof' right operand", "", failure.badInstanceOf},
	{"parent class must be constructor", "", failure.badParent},
	{"private class field '", "' does not exist", failure.noPrivateField},
	{
		"class constructors must be invoked with 'new'", "",
		named("Class constructor %s cannot be invoked without 'new'"),
	},
	{"null or undefined are forbidden", "", named("String.prototype.%s called on null or undefined")},
	{"must be called with new", "", failure.needsNew},
	{"invalid number of digits", "", failure.badDigits},
	{"cannot convert bigint to number", "", failure.mixedBigInt},
	{"invalid repeat count", "", withArgument("Invalid count value: %s")},
	{
		"cannot convert to BigInt: not an integer", "",
		withArgument("The number %s cannot be converted to a BigInt because it is not an integer"),
	},
	{"unexpected token: '", "'", failure.badJSON},
}

// PlainHeading returns an error's name and message without calling a function, for when the stack is full. Such an
// error may not have reached a script, which is when it gets V8's words.
func (v Value) PlainHeading() string {
	message := v.Get("message").String()
	return v.Get("name").String() + ": " + cmp.Or(rewordings[message], message)
}

// reword returns V8's message for one of the engine's.
func (r *Context) reword(message string) string {
	if fixed, ok := rewordings[message]; ok {
		return fixed
	}
	for _, rule := range rewordingRules {
		rest, starts := strings.CutPrefix(message, rule.before)
		part, ends := strings.CutSuffix(rest, rule.after)
		if !starts || !ends {
			continue
		}
		if reworded := rule.reword(r.failure(), part); reworded != "" {
			return reworded
		}
	}
	return message
}

func (r *Context) failure() failure {
	return failure{r: r, frame: r.frame(), script: r.momentOf(r.frame())}
}

// op returns the instruction that failed, or nop in a built-in.
func (f failure) op() byte {
	if f.script == nil {
		return lib.EOP_nop
	}
	return f.script.in.op()
}

func (f failure) functionName() string {
	if f.frame == nil {
		return ""
	}
	return Value{f.r, f.frame.Fcur_func}.peekString(lib.EJS_ATOM_name)
}

// argument returns an argument of the built-in that failed, or undefined.
func (f failure) argument(i int) Value {
	if f.frame == nil || f.script != nil || i >= int(f.frame.Farg_count) {
		return f.r.Undefined()
	}
	return Value{f.r, valueAt(f.frame.Farg_buf, i)}
}

func withKey(format string) func(failure, string) string {
	return func(f failure, _ string) string {
		if f.script == nil {
			return ""
		}
		key, ok := f.script.key()
		if !ok {
			return ""
		}
		return fmt.Sprintf(format, key)
	}
}

func withArgument(format string) func(failure, string) string {
	return func(f failure, _ string) string { return fmt.Sprintf(format, f.argument(0).brief()) }
}

func named(format string) func(failure, string) string {
	return func(f failure, _ string) string { return fmt.Sprintf(format, f.functionName()) }
}

func (f failure) notCallable(string) string {
	m := f.script
	if m == nil {
		return f.badCallback()
	}
	callee := m.in.callee(m.stack)
	switch {
	case callee == nil:
		return ""
	case m.in.constructs() && !m.operand(callee).IsConstructor():
		return m.expression(callee) + " is not a constructor"
	case m.operand(callee).IsFunction():
		return "" // it failed inside a binding, which has no frame
	case m.producedBy(callee, lib.EOP_get_field) && !m.producedBy(m.before[callee.producer], lib.EOP_to_object):
		// Only a comma parts a method from its object. Bundlers call imported functions so.
		return "(0 , " + m.expression(callee) + ") is not a function"
	}
	return m.expression(callee) + " is not a function"
}

func (f failure) badCallback() string {
	callback := f.argument(0)
	switch f.functionName() {
	case "Promise":
		return "Promise resolver " + callback.brief() + " is not a function"
	case "sort", "toSorted":
		return "The comparison function must be either a function or undefined"
	case "from", "groupBy":
		callback = f.argument(1)
	case "map", "flatMap", "forEach", "filter", "find", "findIndex", "findLast", "findLastIndex", "some", "every",
		"reduce", "reduceRight":
	default:
		return ""
	}
	if callback.IsFunction() {
		return ""
	}
	return callback.typed() + " is not a function"
}

// splitAccess takes "'x' of null" or "of null" apart.
func splitAccess(part string) (key, base string) {
	i := strings.LastIndex(part, "of ")
	if i < 0 {
		return "", part // the engine cut a long message short
	}
	return strings.TrimSpace(part[:i]), part[i+len("of "):]
}

func (f failure) cannotRead(part string) string {
	key, base := splitAccess(part)
	if key == "'Symbol.iterator'" {
		return f.notIterable("")
	}
	if key == "" && f.script != nil {
		if name, ok := f.script.key(); ok {
			key = "'" + name + "'"
		}
	}
	switch key {
	case "":
		return "Cannot read properties of " + base
	case "'Symbol(Symbol.iterator)'":
		return base + lacksIterator
	}
	return "Cannot read properties of " + base + " (reading " + key + ")"
}

func (failure) cannotSet(part string) string {
	key, base := splitAccess(part)
	if key == "" {
		return "Cannot set properties of " + base
	}
	return "Cannot set properties of " + base + " (setting " + key + ")"
}

const lacksIterator = " is not iterable (cannot read property Symbol(Symbol.iterator))"

func (f failure) notIterable(string) string {
	m := f.script
	if m == nil {
		return f.argument(0).typed() + lacksIterator
	}
	if op := f.op(); op != lib.EOP_for_of_start && op != lib.EOP_for_await_of_start && op != lib.EOP_append {
		return ""
	}
	text := m.expression(m.stack)
	if callee, called := strings.CutSuffix(text, "(...)"); called {
		return callee + " is not a function or its return value is not iterable"
	}
	if text == intermediate || text == "" {
		return m.operand(m.stack).typed() + lacksIterator
	}
	return text + " is not iterable"
}

// notAnObject covers object patterns, whose first step is the conversion.
func (f failure) notAnObject(string) string {
	m := f.script
	if f.op() != lib.EOP_to_object || !m.operand(m.stack).IsNullish() {
		return "Cannot convert undefined or null to object"
	}
	value := m.operand(m.stack)
	source := m.expression(m.stack)
	if source == intermediate || source == "" {
		source = value.typed()
	}
	first := m.in.next()
	for first.op() == lib.EOP_dup || first.op() == lib.EOP_object || first.op() == lib.EOP_swap {
		first = first.next()
	}
	if first.op() != lib.EOP_get_field && first.op() != lib.EOP_get_field2 {
		return fmt.Sprintf("Cannot destructure '%s' as it is %s.", source, value.brief())
	}
	key := f.r.atomText(first.u32())
	if m.producedBy(m.stack, lib.EOP_get_field2) {
		return f.cannotRead("'" + key + "' of " + value.brief()) // a pattern inside a pattern
	}
	return fmt.Sprintf("Cannot destructure property '%s' of '%s' as it is %s.", key, source, value.brief())
}

func (f failure) readOnly(name string) string {
	if f.op() == lib.EOP_throw_error || f.op() == lib.EOP_put_var {
		return "Assignment to constant variable."
	}
	return "Cannot assign to read only property '" + name + "' of object '#<Object>'"
}

func (f failure) notExtensible(part string) string {
	if f.script == nil && f.functionName() == "defineProperty" {
		return "Cannot define property " + f.argument(1).brief() + ", object is not extensible"
	}
	return withKey("Cannot add property %s, object is not extensible")(f, part)
}

func (f failure) notConfigurable(string) string {
	if f.functionName() != "defineProperty" {
		return ""
	}
	return "Cannot redefine property: " + f.argument(1).brief()
}

func (f failure) setOnPrimitive(string) string {
	if f.op() != lib.EOP_put_field {
		return ""
	}
	base, ok := f.script.recompute(f.script.stack.down(1))
	if !ok || base.IsObject() {
		return ""
	}
	key, _ := f.script.key()
	kind, _, _ := strings.Cut(base.typed(), " ")
	return fmt.Sprintf("Cannot create property '%s' on %s '%s'", key, kind, base.brief())
}

func (f failure) badIn(string) string {
	if f.op() != lib.EOP_in {
		return ""
	}
	m := f.script
	key := m.operand(m.stack.down(1))
	return fmt.Sprintf("Cannot use 'in' operator to search for '%s' in %s", key.brief(), m.operand(m.stack).brief())
}

func (f failure) badInstanceOf(string) string {
	if f.op() == lib.EOP_instanceof && f.script.operand(f.script.stack).IsObject() {
		return "Right-hand side of 'instanceof' is not callable"
	}
	return "Right-hand side of 'instanceof' is not an object"
}

func (f failure) badParent(string) string {
	if f.op() != lib.EOP_define_class {
		return ""
	}
	parent, ok := f.script.recompute(f.script.stack.down(1))
	if !ok {
		parent = f.r.Undefined() // the engine has dropped it, and this is the usual fault
	}
	return "Class extends value " + parent.brief() + " is not a constructor or null"
}

func (f failure) noPrivateField(name string) string {
	if f.op() == lib.EOP_put_private_field {
		return "Cannot write private member " + name + " to an object whose class did not declare it"
	}
	return "Cannot read private member " + name + " from an object whose class did not declare it"
}

func (f failure) needsNew(string) string {
	if f.script != nil {
		return ""
	}
	return "Constructor " + f.functionName() + " requires 'new'"
}

func (f failure) badDigits(string) string {
	if f.functionName() != "toFixed" {
		return ""
	}
	return "toFixed() digits argument must be between 0 and 100"
}

func (f failure) mixedBigInt(string) string {
	if f.script == nil || f.op() == lib.EOP_plus {
		return "Cannot convert a BigInt value to a number"
	}
	return "Cannot mix BigInt and other types, use explicit conversions"
}

// badJSON covers text that is no JSON from its first character, such as an error page.
func (f failure) badJSON(token string) string {
	text := f.argument(0)
	switch {
	case f.functionName() != "parse" || token == "":
		return ""
	case text.IsUndefined():
		return `"undefined" is not valid JSON`
	case text.Kind() != String || !strings.HasPrefix(text.String(), token):
		return ""
	}
	const context = 10
	start := []rune(text.String())
	if len(start) > 2*context {
		return fmt.Sprintf(`Unexpected token '%c', "%s"... is not valid JSON`, start[0], string(start[:context]))
	}
	return fmt.Sprintf(`Unexpected token '%c', "%s" is not valid JSON`, start[0], string(start))
}
