package report

import (
	"path"
	"strings"

	"github.com/loopsim/loopsim/trace"
)

// Library returns the name of the library that a site is in, or "" if it is the page's own code. A library is what a
// source map's ignore list names, what is under node_modules, and a script of another origin.
func (m *SourceMaps) Library(site *trace.Site) string { return m.libraries.of(site, m.findLibrary) }

func (m *SourceMaps) findLibrary(site *trace.Site) string {
	url := site.URL
	script := m.script(url)
	isOwn := false
	if script != nil {
		if found, ok := script.mapping.Find(positionOf(site)); ok {
			url = script.urlOf(found.Source)
			isOwn = !found.Ignored
		}
	}
	file, _, _ := strings.Cut(url, "?")
	switch name := packageOf(file); {
	case name != "":
		return name
	case isOwn:
		return ""
	case script != nil:
		return withoutHash(path.Base(file)) // code that no source has is the bundler's
	case strings.HasPrefix(file, "http") && !strings.HasPrefix(file, m.Network.PageOrigin()+"/"):
		_, rest, _ := strings.Cut(file, "://")
		return rest
	}
	return ""
}

// packageOf returns the npm package that a file is in, or "".
func packageOf(file string) string {
	const folder = "node_modules/"
	start := strings.LastIndex(file, folder)
	if start < 0 {
		return ""
	}
	parts := strings.SplitN(file[start+len(folder):], "/", 3)
	if strings.HasPrefix(parts[0], "@") && len(parts) > 1 {
		return parts[0] + "/" + parts[1]
	}
	return parts[0]
}

// ThirdParties returns [SourceMaps.Library] for a trace of a page, which has no maps.
func ThirdParties(page string) func(*trace.Site) string {
	hostOf := func(url string) string {
		_, rest, _ := strings.Cut(url, "://")
		host, _, _ := strings.Cut(rest, "/")
		return host
	}
	return func(site *trace.Site) string {
		if host := hostOf(site.URL); page != "" && host != hostOf(page) {
			return host
		}
		return packageOf(site.URL)
	}
}
