package resolve

import (
	"path"
	"strings"
)

// A Search says where require looks.
type Search struct {
	From       string   // the file that asks
	Folders    []string // where a relative path starts, or the node_modules folders for any other specifier
	Extensions []string // to try, in order
}

var defaultExtensions = []string{".js", ".json", ".node"}

// SearchFrom returns the search of a file that has changed none of require's settings.
func SearchFrom(file, specifier string) Search {
	return Search{From: file, Folders: LookupPaths(path.Dir(file), specifier), Extensions: defaultExtensions}
}

// LookupPaths returns the folders in which the modules of a folder look for a specifier.
func LookupPaths(folder, specifier string) []string {
	if IsRelative(specifier) {
		return []string{folder}
	}
	return NodeModulesPaths(folder)
}

// NodeModulesPaths is NODE_MODULES_PATHS: the folders that hold the packages of a folder's modules.
func NodeModulesPaths(start string) (folders []string) {
	for folder := range ancestors(start) {
		if path.Base(folder) != "node_modules" {
			folders = append(folders, path.Join(folder, "node_modules"))
		}
	}
	return folders
}

// Require returns the real path of the file that require loads, or "" if there is none.
// The caller has ruled out the built-in modules.
//
// https://nodejs.org/api/modules.html#all-together
func (r *Resolver) Require(specifier string, search Search) (string, *Error) {
	q := request{Resolver: r, specifier: specifier, from: search.From, condition: "require"}
	folders := search.Folders
	isPath := path.IsAbs(specifier) || IsRelative(specifier)
	if path.IsAbs(specifier) {
		folders = []string{"/"}
	}
	if !isPath && !r.old {
		if file, err := q.loadFromScope(); file != "" || err != nil {
			return file, err
		}
	}
	for _, folder := range folders {
		if !isPath && !r.old {
			if file, err := q.loadPackageExports(folder); file != "" || err != nil {
				return file, err
			}
		}
		if file, err := q.loadPath(folder, search.Extensions); file != "" || err != nil {
			return file, err
		}
	}
	return "", nil
}

// loadFromScope is LOAD_PACKAGE_IMPORTS and LOAD_PACKAGE_SELF.
func (q request) loadFromScope() (string, *Error) {
	if q.from == "" {
		return "", nil
	}
	m, err := q.scope(q.from)
	if m == nil {
		return "", err
	}
	if strings.HasPrefix(q.specifier, "#") && m.imports != nil {
		location, err := q.packageImports()
		if err != nil && err.Code == "ERR_MODULE_NOT_FOUND" {
			return "", failure("Error", "MODULE_NOT_FOUND", "Cannot find module '%s'", q.specifier)
		}
		return q.matched(location, err)
	}
	if name, subpath, ok := splitPackage(q.specifier); ok && name == m.name && m.exports != nil {
		return q.matched(q.packageExports(m, subpath))
	}
	return "", nil
}

// loadPackageExports is LOAD_PACKAGE_EXPORTS.
func (q request) loadPackageExports(folder string) (string, *Error) {
	name, subpath, ok := splitPackage(q.specifier)
	if !ok {
		return "", nil
	}
	m, err := q.manifestIn(path.Join(folder, name))
	if m == nil || m.exports == nil {
		return "", err
	}
	q.from = "" // Node's messages name no importer here
	return q.matched(q.packageExports(m, subpath))
}

// matched is RESOLVE_ESM_MATCH. A target is taken as it is written, with no guess at an extension.
func (q request) matched(location Location, err *Error) (string, *Error) {
	switch {
	case err != nil:
		return "", err
	case location.Path == "":
		return "", failure("TypeError", "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file")
	case strings.HasSuffix(location.Path, "/") || q.kind(location.Path) != File:
		return "", failure("Error", "MODULE_NOT_FOUND", "Cannot find module '%s'", location.Path)
	}
	return q.RealPath(location.Path), nil
}

// loadPath is LOAD_AS_FILE and then LOAD_AS_DIRECTORY.
func (q request) loadPath(folder string, extensions []string) (string, *Error) {
	name, inside := join(folder, q.specifier)
	if !inside {
		return "", nil
	}
	last := q.specifier[strings.LastIndex(q.specifier, "/")+1:]
	if namesFolder := last == "" || last == "." || last == ".."; !namesFolder {
		if file := q.asFile(name, extensions); file != "" {
			return file, nil
		}
	}
	if q.kind(name) != Folder {
		return "", nil
	}
	m, err := q.manifestIn(name)
	if err != nil {
		return "", err
	}
	file := q.mainOf(name, m, extensions)
	if file == "" && m != nil && m.main != "" && !q.old {
		const format = `Cannot find module '%s'. Please verify that the package.json has a valid "main" entry`
		return "", failure("Error", "MODULE_NOT_FOUND", format, path.Join(name, m.main))
	}
	return file, nil
}

// mainOf returns the entry point of a folder that has no "exports", or "". m may be nil.
func (r *Resolver) mainOf(folder string, m *manifest, extensions []string) string {
	if m != nil && m.main != "" {
		if main, inside := join(folder, m.main); inside {
			if file := r.asFile(main, extensions); file != "" {
				return file
			}
			if file := r.withExtension(path.Join(main, "index"), extensions); file != "" {
				return file
			}
		}
	}
	return r.withExtension(path.Join(folder, "index"), extensions)
}

func (r *Resolver) asFile(name string, extensions []string) string {
	return r.withExtension(name, append([]string{""}, extensions...))
}

func (r *Resolver) withExtension(name string, extensions []string) string {
	for _, extension := range extensions {
		if r.kind(name+extension) == File {
			return r.RealPath(name + extension)
		}
	}
	return ""
}
