package node

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"
)

// A manifest is the part of a package.json that decides what is loaded.
type manifest struct {
	Type, Main string
	Exports    json.RawMessage
}

func (f *Files) manifestIn(folder string) (m manifest, found bool) {
	file, err := f.Get(path.Join(folder, "package.json"))
	return m, err == nil && json.Unmarshal(bytes.TrimPrefix(file.Data, []byte("\uFEFF")), &m) == nil
}

// IsModule reports whether a file's name, or its package, makes it an ES module.
func (f *Files) IsModule(name string) bool {
	for folder := path.Dir(name); path.Ext(name) == ".js"; folder = path.Dir(folder) {
		if m, found := f.manifestIn(folder); found || folder == "/" {
			return m.Type == "module"
		}
	}
	return path.Ext(name) == ".mjs"
}

// Resolve returns the file that a specifier names in the file at an absolute
// path, or "". condition is "require" or "import"; only require guesses extensions.
//
// https://nodejs.org/api/modules.html#all-together
func (f *Files) Resolve(specifier, from, condition string) string {
	if first, _, _ := strings.Cut(specifier, "/"); first == "" || first == "." || first == ".." {
		if first != "" {
			specifier = path.Join(path.Dir(from), specifier)
		}
		if condition == "import" {
			return f.firstFile(specifier)
		}
		return f.guess(specifier)
	}
	parts := strings.Split(specifier, "/")
	length := min(1+strings.Count(specifier[:1], "@"), len(parts))
	name, subpath := path.Join(parts[:length]...), strings.Join(append([]string{"."}, parts[length:]...), "/")
	for folder := path.Dir(from); ; folder = path.Dir(folder) {
		root := path.Join(folder, "node_modules", name)
		if m, _ := f.manifestIn(root); m.Exports != nil {
			return f.firstFile(path.Join(root, exported(m.Exports, subpath, condition)))
		} else if found := f.guess(path.Join(root, subpath)); found != "" || folder == "/" {
			return found
		}
	}
}

func (f *Files) guess(name string) string {
	m, _ := f.manifestIn(name)
	main := path.Join(name, cmp.Or(m.Main, "index"))
	return f.firstFile(name, name+".js", name+".json", main, main+".js", main+".json", main+"/index.js")
}

func (f *Files) firstFile(names ...string) string {
	for _, name := range names {
		if file, err := f.Get(name); err == nil && !file.IsFolder {
			return path.Clean(name)
		}
	}
	return ""
}

// exported finds a subpath in a package's "exports". The first condition that applies wins, so the keys are read in order.
//
// https://nodejs.org/api/packages.html#package-entry-points
func exported(exports json.RawMessage, subpath, condition string) (target string) {
	var fallbacks []json.RawMessage
	if json.Unmarshal(exports, &fallbacks) == nil {
		for _, fallback := range fallbacks {
			target = cmp.Or(target, exported(fallback, subpath, condition))
		}
		return target
	} else if json.Unmarshal(exports, &target) == nil && subpath == "." {
		return target
	}
	decoder, matched := json.NewDecoder(bytes.NewReader(exports)), 0
	_, _ = decoder.Token()
	for target = ""; decoder.More(); {
		token, _ := decoder.Token()
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			break
		}
		key, _ := token.(string)
		prefix, suffix, isPattern := strings.Cut(key, "*")
		switch {
		case key == subpath:
			return exported(value, ".", condition)
		case slices.Contains([]string{"node", "default", condition}, key):
			target = cmp.Or(target, exported(value, subpath, condition))
		case isPattern && len(prefix) > matched && strings.HasPrefix(subpath, prefix) && strings.HasSuffix(subpath[len(prefix):], suffix):
			matched, target = len(prefix), strings.ReplaceAll(exported(value, ".", condition), "*", subpath[len(prefix):len(subpath)-len(suffix)])
		}
	}
	return target
}
