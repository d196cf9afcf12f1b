// Package cjsexports reads the names that a CommonJS module exports from its text, without running it.
// It sees the same few idioms as Node, and like Node it knows nothing of scopes.
//
// https://nodejs.org/api/esm.html#commonjs-namespaces
package cjsexports

import (
	"maps"
	"slices"
	"strings"
)

// Find returns the names that a module exports, sorted, and the specifiers of the modules that it exports whole.
func Find(text string) (names, reexports []string) {
	f := finder{tokens: scan(text), names: map[string]bool{}, required: map[string]string{}}
	for i, t := range f.tokens {
		f.next = i
		isProperty := i > 0 && f.tokens[i-1].text == "."
		switch {
		case t.text == "__exportStar" || t.text == "__export":
			f.typeScriptStar(t)
		case isProperty:
		case t.text == "exports" || t.text == "module":
			f.assignment()
		case t.text == "Object":
			f.definition()
			f.next = i
			f.babelStar(t)
		case t.text == "var" || t.text == "let" || t.text == "const":
			f.declaration(t)
		}
	}
	return slices.Sorted(maps.Keys(f.names)), f.reexports
}

type finder struct {
	tokens []token
	next   int
	name   string // the last NAME that take matched
	value  string // of the last STRING

	names     map[string]bool
	reexports []string
	required  map[string]string // specifiers, by the top-level variable that holds the module
}

// take moves past the next tokens if they are those of a pattern, in which NAME and STRING stand for any of their kind.
func (f *finder) take(pattern string) bool {
	i := f.next
	name := f.name
	value := f.value
	for want := range strings.FieldsSeq(pattern) {
		if i == len(f.tokens) {
			return false
		}
		switch t := f.tokens[i]; {
		case want == "NAME" && t.isName():
			name = t.text
		case want == "STRING" && t.isString():
			value = t.value()
		case want != t.text:
			return false
		}
		i++
	}
	f.next = i
	f.name = name
	f.value = value
	return true
}

func (f *finder) takeExports() bool { return f.take("exports") || f.take("module . exports") }

// takeEquals accepts a comparison too, as Node does.
func (f *finder) takeEquals() bool { return f.take("=") || f.take("==") || f.take("===") }

// assignment finds exports.a = and module.exports =.
func (f *finder) assignment() {
	if f.take("module . exports =") {
		f.reexports = nil
		if f.take("{") {
			f.literal()
		} else if f.take("require ( STRING )") {
			f.reexports = append(f.reexports, f.value)
		}
		return
	}
	switch {
	case !f.takeExports():
	case f.take(". NAME"):
		if f.takeEquals() {
			f.names[f.name] = true
		}
	case f.take("[ STRING ]") && f.takeEquals():
		f.names[f.value] = true
	}
}

// literal reads the keys of an object as far as the first value that is more than a name.
func (f *finder) literal() {
	for {
		switch {
		case f.take("... require ( STRING )"):
			f.reexports = append(f.reexports, f.value)
		case f.take("... NAME"):
		case f.take("STRING :"):
			if !f.member(f.value) {
				return
			}
		case f.take("NAME :"):
			if !f.member(f.name) {
				return
			}
		case f.take("get NAME ("):
			return
		case f.take("NAME"):
			f.names[f.name] = true
		default:
			return
		}
		if !f.take(",") {
			return
		}
	}
}

// member reads the value of a key, and reports whether Node reads on. It does not if a space follows the value.
func (f *finder) member(key string) bool {
	if f.take("require ( STRING )") {
		f.names[key] = true
		f.reexports = append(f.reexports, f.value)
		return false
	}
	if !f.take("NAME") {
		return false
	}
	f.names[key] = true
	return f.next < len(f.tokens) && !f.tokens[f.next].spaced
}

// definition finds Object.defineProperty(exports, 'a', ...) with a value, or with a getter that has no effects.
func (f *finder) definition() {
	if !f.take("Object . defineProperty (") || !f.takeExports() || !f.take(", STRING , {") {
		return
	}
	name := f.value
	f.take("enumerable : true ,")
	if f.take("value :") || f.takeGetter() {
		f.names[name] = true
	}
}

func (f *finder) takeGetter() bool {
	if !f.take("get : function NAME") && !f.take("get : function") && !f.take("get") {
		return false
	}
	if !f.take("( ) { return NAME") {
		return false
	}
	if !f.take(". NAME") {
		f.take("[ STRING ]")
	}
	f.take(";")
	return f.take("} } )") || f.take("} , } )")
}

// typeScriptStar finds what TypeScript makes of export * from.
func (f *finder) typeScriptStar(t token) {
	if t.depth == 0 && f.take("NAME ( require ( STRING )") {
		f.reexports = append(f.reexports, f.value)
	}
}

func (f *finder) declaration(t token) {
	if t.depth == 0 && f.take("NAME NAME =") {
		if f.take("require ( STRING )") || f.take("_interopRequireWildcard ( require ( STRING )") {
			f.required[f.name] = f.value
		}
	}
}

// babelStar finds the loop that Babel and Rollup make of export * from.
func (f *finder) babelStar(t token) {
	if t.depth > 0 || !f.take("Object . keys ( NAME )") {
		return
	}
	module := f.name
	specifier, known := f.required[module]
	if !known || !f.take(". forEach ( function ( NAME ) {") {
		return
	}
	key := f.name
	if f.takeGuards(key) && f.takeCopy(module, key) {
		f.reexports = append(f.reexports, specifier)
	}
}

func (f *finder) takeCopy(module, key string) bool {
	if f.take("Object . defineProperty (") {
		return f.takeExports() && f.take(", "+key+" , { enumerable : true , get")
	}
	return f.takeExports() && f.take("[ "+key+" ] = "+module+" [ "+key+" ]")
}

// takeGuards moves past the conditions that keep the loop from copying "default" and the module's own names.
func (f *finder) takeGuards(key string) bool {
	start := f.next
	if !f.take("if ( "+key+" === STRING") && !f.take("if ( "+key+" !== STRING") || f.value != "default" {
		return false
	}
	for f.next = start; f.take("if ("); {
		depth := f.tokens[f.next-1].depth
		for f.next < len(f.tokens) && f.tokens[f.next].depth > depth {
			f.next++
		}
		f.take(")")
		f.take("return")
		f.take(";")
	}
	return true
}
