package web

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/js/surface"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// watch tells the page's watcher when a script looks for something that Chromium has on an object, and the model lacks.
// The path is that of the object, or "" for the global one.
func (r *Realm) watch(holder value, path string) {
	if r.Absences == nil {
		return
	}
	prefix := strings.TrimPrefix(path+".", ".")
	r.onAbsent(holder, func(name string) (surface.Entry, bool) { return surface.Lookup(prefix + name) },
		func(holder value, name string, entry surface.Entry) {
			if path == "" && slices.Contains(r.hiddenGlobals(), name) {
				return
			}
			if !isInherited(holder, path, name) && r.Absences.LookedFor(entry.Name(), r.rt.Site()) {
				standIn{r, entry.Name()}.define(holder, name, entry)
			}
		})
}

// onAbsent calls absent the first time that an object is asked for each of the properties that find knows of.
func (r *Realm) onAbsent(
	holder value, find func(string) (surface.Entry, bool), absent func(value, string, surface.Entry),
) {
	var seen map[string]bool
	holder.Watch(func(holder value, name string) {
		entry, found := find(name)
		if !found || entry.Exposed&r.scope == 0 || seen[name] {
			return
		}
		if seen == nil {
			seen = map[string]bool{}
		}
		seen[name] = true
		absent(holder, name, entry)
	})
}

// isInherited reports whether the model has a member further up than Chromium does. One that Chromium has in both
// places overrides, and so is still missing.
func isInherited(holder value, path, name string) bool {
	owner, _ := surface.Lookup(strings.TrimSuffix(path, ".prototype"))
	_, overrides := surface.Member(owner.Detail, name)
	_, overridesObject := surface.Member("Object", name)
	parent := holder.Prototype()
	return !overrides && !overridesObject && parent.IsObject() && parent.Has(holder.Context().String(name))
}

// incompleteBuiltins are the objects of the language of which the engine lacks a member.
var incompleteBuiltins = []string{"Atomics", "Date.prototype", "Iterator", "Iterator.prototype"}

// watchGlobal starts to watch the global object and the language's built-ins.
func (r *Realm) watchGlobal() {
	if r.Absences == nil {
		return
	}
	r.watch(r.rt.Global(), "")
	for _, path := range incompleteBuiltins {
		holder := r.rt.Global()
		for name := range strings.SplitSeq(path, ".") {
			holder = holder.Get(name)
		}
		r.watch(holder, path)
	}
}

// Made starts to watch an interface object, a prototype, or a namespace with the classes in it.
func (p platform) Made(path string, v value) {
	if p.Absences == nil {
		return
	}
	switch entry, _ := surface.Lookup(strings.TrimSuffix(path, ".prototype")); entry.Kind {
	case surface.Interface:
		p.watch(v, path)
	case surface.Namespace:
		for _, name := range webidl.Items(p.rt.Builtin("Object").Invoke("getOwnPropertyNames", v)) {
			if class, _ := v.Own(name); class.Value.IsConstructor() {
				p.watch(class.Value, path+"."+name.String())
				p.watch(class.Value.Get("prototype"), path+"."+name.String()+".prototype")
			}
		}
		p.watch(v, path)
	default:
	}
}

// NotModelled raises the gap of a member that exists, but has no steps for what a script did.
func (p platform) NotModelled(verb, member string) {
	p.loop.Gap("api:"+member, "the page "+verb+" "+member+", which is not modelled")
}
