package resolve

import (
	"net/url"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/lazy"
)

// A Location is the URL of a module.
type Location struct {
	Path   string // of a file: URL, decoded
	Suffix string // its query and fragment, which make it another module
	Other  string // the whole of any other URL
}

var pathEscapes = lazy.Regexp("[^!$-;=@-Z_a-z]|%")

// URL returns the location as import.meta.url has it.
func (l Location) URL() string {
	if l.Path == "" {
		return l.Other
	}
	escape := func(s string) string { return strings.ReplaceAll(url.PathEscape(s), "~", "%7E") }
	return "file://" + pathEscapes().ReplaceAllStringFunc(l.Path, escape) + l.Suffix
}

// A request is one resolution.
type request struct {
	*Resolver
	specifier string
	from      string // the path of the module that asks, or ""
	condition string // "require" or "import"
}

// importer is how most messages end.
func (q request) importer() string {
	if q.from == "" {
		return ""
	}
	return " imported from " + q.from
}

func (q request) invalidSpecifier(specifier, reason string) *Error {
	const format = `Invalid module "%s" %s%s`
	return failure("TypeError", "ERR_INVALID_MODULE_SPECIFIER", format, specifier, reason, q.importer())
}

// Import is ESM_RESOLVE: it returns the module that a specifier names in another. A file's path is its real one.
//
// https://nodejs.org/api/esm.html#resolution-algorithm-specification
func (r *Resolver) Import(specifier string, from Location) (Location, *Error) {
	q := request{Resolver: r, specifier: specifier, from: from.Path, condition: "import"}
	_, isBuiltin := r.Builtin(specifier)
	if from.Path == "" && !isBuiltin && !isURL(specifier) {
		const format = `Failed to resolve module specifier "%s" from "%s": ` +
			"Invalid relative URL or base scheme is not hierarchical."
		return Location{}, failure("TypeError", "ERR_UNSUPPORTED_RESOLVE_REQUEST", format, specifier, from.Other)
	}
	location, err := q.locate()
	if err != nil || location.Path == "" {
		return location, err
	}
	switch kind := r.kind(location.Path); {
	case kind == Folder || strings.HasSuffix(location.Path, "/"):
		const format = "Directory import '%s' is not supported resolving ES modules%s"
		err = failure("Error", "ERR_UNSUPPORTED_DIR_IMPORT", format, location.Path, q.importer())
	case kind == Missing:
		err = q.notFound("module", location.Path)
	default:
		location.Path = r.RealPath(location.Path)
		return location, nil
	}
	err.Message += q.hint()
	err.URL = location.URL()
	return Location{}, err
}

// hint suggests the full name of the file that require would have guessed.
func (q request) hint() string {
	file, _ := q.Require(q.specifier, SearchFrom(q.from, q.specifier))
	if file == "" {
		return ""
	}
	if IsRelative(q.specifier) {
		relative, _ := filepath.Rel(path.Dir(q.from), file) // both are absolute
		file = filepath.ToSlash(relative)
		if !IsRelative(file) {
			file = "./" + file
		}
	} else if name, _, ok := splitPackage(q.specifier); ok && name != "" {
		if i := strings.LastIndex(file, "/node_modules/"+name+"/"); i >= 0 {
			file = file[i+len("/node_modules/"):]
		}
	}
	return "\nDid you mean to import " + strconv.Quote(file) + "?"
}

func (q request) notFound(what, name string) *Error {
	return failure("Error", "ERR_MODULE_NOT_FOUND", "Cannot find %s '%s'%s", what, name, q.importer())
}

var scheme = lazy.Regexp(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)

func isURL(specifier string) bool { return scheme().MatchString(specifier) }

func (q request) locate() (Location, *Error) {
	switch prefix := scheme().FindString(q.specifier); {
	case strings.EqualFold(prefix, "file:"):
		return q.reference("/", q.specifier[len(prefix):])
	case prefix != "":
		return Location{Other: strings.ToLower(prefix) + q.specifier[len(prefix):]}, nil
	case path.IsAbs(q.specifier) || IsRelative(q.specifier):
		return q.reference(path.Dir(q.from), q.specifier)
	case strings.HasPrefix(q.specifier, "#"):
		return q.packageImports()
	default:
		return q.packageResolve(q.specifier)
	}
}

var encodedSeparator = lazy.Regexp(`(?i)%2f|%5c`)

// reference resolves a relative URL against a folder.
func (q request) reference(folder, reference string) (Location, *Error) {
	var suffix string
	if i := strings.IndexAny(reference, "?#"); i >= 0 {
		suffix = reference[i:]
		reference = reference[:i]
	}
	reference = strings.ReplaceAll(reference, `\`, "/")
	if rest, hasHost := strings.CutPrefix(reference, "//"); hasHost {
		host, name, _ := strings.Cut(rest, "/")
		if host != "" && host != "localhost" {
			const message = `File URL host must be "localhost" or empty on linux`
			return Location{}, failure("TypeError", "ERR_INVALID_FILE_URL_HOST", message)
		}
		reference = "/" + name
	}
	if encodedSeparator().MatchString(reference) {
		name, _ := join(folder, reference)
		return Location{}, q.invalidSpecifier(name, `must not include encoded "/" or "\" characters`)
	}
	decoded, err := url.PathUnescape(reference)
	if err != nil {
		return Location{}, failure("URIError", "", "URI malformed")
	}
	name, inside := join(folder, decoded)
	if !inside {
		return Location{}, q.notFound("module", name)
	}
	if last := decoded[strings.LastIndex(decoded, "/")+1:]; last == "" || last == "." || last == ".." {
		name = strings.TrimSuffix(name, "/") + "/"
	}
	return Location{Path: name, Suffix: suffix}, nil
}

// splitPackage parts a bare specifier into the name of a package and a subpath that starts with ".".
func splitPackage(specifier string) (name, subpath string, ok bool) {
	name, rest, hasSlash := strings.Cut(specifier, "/")
	if strings.HasPrefix(name, "@") {
		if !hasSlash {
			return "", "", false
		}
		second, _, _ := strings.Cut(rest, "/")
		name += "/" + second
	}
	return name, "." + specifier[len(name):], !strings.HasPrefix(name, ".") && !strings.ContainsAny(name, `\%`)
}

// packageResolve is PACKAGE_RESOLVE, with PACKAGE_SELF_RESOLVE.
func (q request) packageResolve(specifier string) (Location, *Error) {
	if name, ok := q.Builtin(specifier); ok {
		return Location{Other: "node:" + name}, nil
	}
	name, subpath, ok := splitPackage(specifier)
	if !ok {
		return Location{}, q.invalidSpecifier(specifier, "is not a valid package name")
	}
	self, err := q.scope(q.from)
	if err != nil {
		return Location{}, err
	}
	if self != nil && self.name == name && self.exports != nil {
		return q.packageExports(self, subpath)
	}
	for ancestor := range ancestors(path.Dir(q.from)) {
		if folder := path.Join(ancestor, "node_modules", name); q.kind(folder) == Folder {
			return q.inPackage(folder, subpath)
		}
	}
	return Location{}, q.notFound("package", name)
}

func (q request) inPackage(folder, subpath string) (Location, *Error) {
	m, err := q.manifestIn(folder)
	switch {
	case err != nil:
		importing := ` while importing "` + q.specifier + `" from ` + q.from
		err.Message = strings.TrimSuffix(err.Message, ".") + importing + "."
		return Location{}, err
	case m != nil && m.exports != nil:
		return q.packageExports(m, subpath)
	case subpath != ".":
		return q.reference(folder, subpath)
	}
	if file := q.mainOf(folder, m, defaultExtensions); file != "" {
		return Location{Path: file}, nil
	}
	main := "index.js"
	if m != nil && m.main != "" {
		main = m.main
	}
	return Location{}, q.notFound("package", path.Join(folder, main))
}
