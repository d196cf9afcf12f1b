package resolve

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// packageExports is PACKAGE_EXPORTS_RESOLVE.
//
// https://nodejs.org/api/packages.html#package-entry-points
func (q request) packageExports(m *manifest, subpath string) (Location, *Error) {
	subpaths, _ := m.exports.(object)
	dotted := 0
	for _, key := range subpaths.keys {
		if strings.HasPrefix(key, ".") {
			dotted++
		}
	}
	if dotted == 0 {
		subpaths = object{keys: []string{"."}, values: map[string]any{".": m.exports}}
	} else if dotted < len(subpaths.keys) {
		return Location{}, q.invalidConfig(m, `"exports" cannot contain some keys starting with '.' and some not. `+
			"The exports object must either be an object of package subpath keys "+
			"or an object of main entry condition name keys only.")
	}
	location, err := match{request: q, manifest: m, field: "exports"}.find(subpaths, subpath)
	if location != nil {
		return *location, nil
	}
	if err != nil && err != errExcluded {
		return Location{}, err
	}
	const code = "ERR_PACKAGE_PATH_NOT_EXPORTED"
	if subpath == "." {
		return Location{}, failure("Error", code, `No "exports" main defined in %s%s`, m.file(), q.importer())
	}
	const format = `Package subpath '%s' is not defined by "exports" in %s%s`
	return Location{}, failure("Error", code, format, subpath, m.file(), q.importer())
}

// packageImports is PACKAGE_IMPORTS_RESOLVE.
//
// https://nodejs.org/api/packages.html#subpath-imports
func (q request) packageImports() (Location, *Error) {
	if q.specifier == "#" || strings.HasSuffix(q.specifier, "/") {
		return Location{}, q.invalidSpecifier(q.specifier, "is not a valid internal imports specifier name")
	}
	m, err := q.scope(q.from)
	if err != nil {
		return Location{}, err
	}
	var where string
	if m != nil {
		imports, _ := m.imports.(object)
		location, err := match{request: q, manifest: m, field: "imports"}.find(imports, q.specifier)
		if location != nil {
			return *location, nil
		}
		if err != nil && err != errExcluded {
			return Location{}, err
		}
		where = " in package " + m.file()
	}
	const format = `Package import specifier "%s" is not defined%s%s`
	return Location{}, failure("TypeError", "ERR_PACKAGE_IMPORT_NOT_DEFINED", format, q.specifier, where, q.importer())
}

func (q request) invalidConfig(m *manifest, reason string) *Error {
	var importing string
	if q.from != "" {
		importing = " while importing " + Location{Path: q.from}.URL()
	}
	const format = "Invalid package config %s%s. %s"
	return failure("Error", "ERR_INVALID_PACKAGE_CONFIG", format, m.file(), importing, reason)
}

// A match is the entry of "exports" or "imports" that a request has selected.
type match struct {
	request
	manifest *manifest
	field    string // "exports" or "imports"
	key      string
	star     string // what the key's * stands for, if it has one
}

// errExcluded is the result of a null target. Unlike a target with no condition that applies, it ends the search.
var errExcluded = &Error{}

// find is PACKAGE_IMPORTS_EXPORTS_RESOLVE. It returns neither a location nor an error if nothing applies.
func (m match) find(entries object, name string) (*Location, *Error) {
	if target, ok := entries.values[name]; ok && !strings.Contains(name, "*") && !strings.HasSuffix(name, "/") {
		m.key = name
		return m.target(target)
	}
	for _, key := range entries.keys {
		base, trailer, _ := strings.Cut(key, "*")
		fits := len(name) >= len(key) && strings.HasPrefix(name, base) && strings.HasSuffix(name, trailer)
		if fits && strings.Count(key, "*") == 1 && moreSpecific(key, m.key) {
			m.key = key
			m.star = name[len(base) : len(name)-len(trailer)]
		}
	}
	if m.key == "" {
		return nil, nil
	}
	return m.target(entries.values[m.key])
}

// moreSpecific is PATTERN_KEY_COMPARE.
func moreSpecific(a, b string) bool {
	baseA := strings.Index(a, "*")
	baseB := strings.Index(b, "*")
	return baseA > baseB || baseA == baseB && len(a) > len(b)
}

// target is PACKAGE_TARGET_RESOLVE.
func (m match) target(target any) (*Location, *Error) {
	switch target := target.(type) {
	case nil:
		return nil, errExcluded
	case object:
		return m.conditional(target)
	case []any:
		return m.fallbacks(target)
	case string:
		location, err := m.named(target)
		if err != nil {
			return nil, err
		}
		return &location, nil
	default:
		return nil, m.invalidTarget(fmt.Sprint(target))
	}
}

// https://nodejs.org/api/packages.html#conditional-exports
func (m match) conditional(targets object) (*Location, *Error) {
	if slices.ContainsFunc(targets.keys, isArrayIndex) {
		return nil, m.invalidConfig(m.manifest, `"exports" cannot contain numeric property keys.`)
	}
	conditions := []string{"default", "node", "node-addons", "module-sync", m.condition}
	for _, key := range targets.keys {
		if !slices.Contains(conditions, key) {
			continue
		}
		if location, err := m.target(targets.values[key]); location != nil || err != nil {
			return location, err
		}
	}
	return nil, nil
}

func isArrayIndex(key string) bool {
	n, err := strconv.ParseUint(key, 10, 32)
	return err == nil && strconv.FormatUint(n, 10) == key
}

// fallbacks takes the first target that is valid, whether or not its file exists.
func (m match) fallbacks(targets []any) (*Location, *Error) {
	if len(targets) == 0 {
		return nil, errExcluded
	}
	var last *Error
	for _, target := range targets {
		location, err := m.target(target)
		if err == errExcluded || err != nil && err.Code == "ERR_INVALID_PACKAGE_TARGET" {
			last = err
		} else if location != nil || err != nil {
			return location, err
		}
	}
	return nil, last
}

func (m match) named(target string) (Location, *Error) {
	expanded := target
	if m.star != "" {
		expanded = strings.ReplaceAll(target, "*", m.star)
	}
	rest, isPath := strings.CutPrefix(target, "./")
	isPackage := !isPath && !strings.HasPrefix(target, "../") && !strings.HasPrefix(target, "/") && !isURL(target)
	switch {
	case isPackage && m.field == "imports":
		m.from = m.manifest.file()
		return m.packageResolve(expanded)
	case !isPath || hasInvalidSegment(rest):
		return Location{}, m.invalidTarget(target)
	case hasInvalidSegment(m.star):
		const format = `request is not a valid match in pattern "%s" for the "%s" resolution of %s`
		reason := fmt.Sprintf(format, m.key, m.field, m.manifest.file())
		return Location{}, m.invalidSpecifier(strings.Replace(m.key, "*", m.star, 1), reason)
	}
	return m.reference(m.manifest.folder, expanded)
}

// hasInvalidSegment reports whether a path could lead out of its package, however it is spelled.
func hasInvalidSegment(name string) bool {
	for segment := range strings.FieldsFuncSeq(name, func(c rune) bool { return c == '/' || c == '\\' }) {
		decoded, _ := url.PathUnescape(segment)
		if decoded == "." || decoded == ".." || strings.EqualFold(decoded, "node_modules") {
			return true
		}
	}
	return false
}

func (m match) invalidTarget(target string) *Error {
	quoted, _ := json.Marshal(target) // a string always has a JSON form
	what := fmt.Sprintf(`"%s" target %s defined for '%s'`, m.field, quoted, m.key)
	if m.key == "." {
		what = fmt.Sprintf(`"exports" main target %s defined`, quoted)
	}
	var hint string
	if m.field == "exports" && target != "" && !strings.HasPrefix(target, "./") {
		hint = `; targets must start with "./"`
	}
	const format = "Invalid %s in the package config %s%s%s"
	return failure("Error", "ERR_INVALID_PACKAGE_TARGET", format, what, m.manifest.file(), m.importer(), hint)
}
