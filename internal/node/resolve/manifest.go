package resolve

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
)

// A manifest is the part of a package.json that decides what is loaded.
type manifest struct {
	folder                 string
	name, main, moduleType string
	exports, imports       any // nil, or what decode returns
	invalid                bool
}

func (m *manifest) file() string { return path.Join(m.folder, "package.json") }

// An object is a JSON object. The order of its keys is kept, since the first condition that applies wins.
type object struct {
	keys   []string
	values map[string]any
}

// decode reads a value of valid JSON: an object, a []any or a scalar.
func decode(decoder *json.Decoder) any {
	token, _ := decoder.Token()
	switch token {
	case json.Delim('['):
		items := []any{}
		for decoder.More() {
			items = append(items, decode(decoder))
		}
		_, _ = decoder.Token()
		return items
	case json.Delim('{'):
		o := object{values: map[string]any{}}
		for decoder.More() {
			key, _ := decode(decoder).(string)
			if _, repeated := o.values[key]; !repeated {
				o.keys = append(o.keys, key)
			}
			o.values[key] = decode(decoder)
		}
		_, _ = decoder.Token()
		return o
	default:
		return token
	}
}

func parseManifest(folder, text string) *manifest {
	m := &manifest{folder: folder, invalid: true}
	if !json.Valid([]byte(text)) {
		return m
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	fields, isObject := decode(decoder).(object)
	m.invalid = !isObject
	m.name, _ = fields.values["name"].(string)
	m.main, _ = fields.values["main"].(string)
	m.moduleType, _ = fields.values["type"].(string)
	m.exports = fields.values["exports"]
	m.imports = fields.values["imports"]
	return m
}

// manifestIn is READ_PACKAGE_JSON. It returns nil if the folder has none.
func (r *Resolver) manifestIn(folder string) (*manifest, *Error) {
	m := r.manifests[folder]
	if m == nil {
		file := path.Join(folder, "package.json")
		if r.kind(file) != File {
			return nil, nil
		}
		m = parseManifest(folder, r.files.Text(r.RealPath(file)))
		r.manifests[folder] = m
	}
	if m.invalid {
		return nil, failure("Error", "ERR_INVALID_PACKAGE_CONFIG", "Invalid package config %s.", m.file())
	}
	return m, nil
}

// scope is LOOKUP_PACKAGE_SCOPE: the nearest package.json above a file, or nil.
func (r *Resolver) scope(file string) (*manifest, *Error) {
	for folder := range ancestors(path.Dir(file)) {
		if path.Base(folder) == "node_modules" {
			break
		}
		if m, err := r.manifestIn(folder); m != nil || err != nil {
			return m, err
		}
	}
	return nil, nil
}

// A Format is how a file is to be read.
type Format string

// The formats.
const (
	CommonJS  Format = "commonjs"
	Module    Format = "module"
	JSON      Format = "json"
	Ambiguous Format = "ambiguous" // CommonJS, unless it parses only as a module
	Unknown   Format = "unknown"   // import refuses it, and require takes it as ambiguous
)

// FormatOf is ESM_FILE_FORMAT.
//
// https://nodejs.org/api/packages.html#determining-module-system
func (r *Resolver) FormatOf(file string) (Format, *Error) {
	switch extension := Extension(file); {
	case extension == ".json":
		return JSON, nil
	case extension == ".cjs" || extension == ".cts" || r.old:
		return CommonJS, nil
	case extension == ".mjs" || extension == ".mts":
		return Module, nil
	case extension != ".js" && extension != ".ts" && extension != "":
		return Unknown, nil
	}
	m, err := r.scope(file)
	if m != nil && (m.moduleType == "module" || m.moduleType == "commonjs") {
		return Format(m.moduleType), nil
	}
	return Ambiguous, err
}

// Extension is like [path.Ext], but a dot that starts a file's name starts no extension.
func Extension(file string) string { return path.Ext(strings.TrimPrefix(path.Base(file), ".")) }

// IsTypeScript reports whether a file has types to strip.
func IsTypeScript(file string) bool {
	return slices.Contains([]string{".ts", ".mts", ".cts"}, Extension(file))
}
