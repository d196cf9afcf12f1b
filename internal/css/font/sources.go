package font

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

// A Source is one place where the file of a face may be.
//
// https://drafts.csswg.org/css-fonts-4/#src-desc
type Source struct {
	Ref     string // a URL as it is written, or the name of an installed face
	IsLocal bool

	hints string
}

// Sources returns the places to try, in order.
func (d Descriptors) Sources() []Source { return parseSources(d["src"]) }

// parseSources leaves out those that are not valid, or of a kind that Chromium does not read.
func parseSources(list string) (sources []Source) {
	for _, text := range values.Split(list, ',') {
		parts := values.Split(text, ' ')
		kind, ref := values.Function(parts[0])
		source := Source{Ref: values.Unquote(strings.TrimSpace(ref)), IsLocal: kind == "local"}
		for _, hint := range parts[1:] {
			source.hints += " " + parseHint(hint)
			if strings.HasSuffix(source.hints, " ") {
				kind = ""
			}
		}
		if kind == "url" || kind == "local" && len(parts) == 1 {
			sources = append(sources, source)
		}
	}
	return sources
}

// parseHint returns the usual form of a format() or a tech(), or "" if it is not supported.
func parseHint(text string) string {
	function, arguments := values.Function(text)
	names := values.Split(infra.Lower(arguments), ',')
	switch {
	case function == "format" && len(names) == 1:
		name := values.Unquote(names[0])
		if SupportsFormat(strings.TrimSuffix(name, "-variations")) {
			return "format(" + values.Quote(name) + ")"
		}
	case function == "tech" && !slices.ContainsFunc(names, func(name string) bool { return !SupportsTechnology(name) }):
		return "tech(" + strings.Join(names, ", ") + ")"
	}
	return ""
}

// SupportsFormat reports whether Chromium reads a kind of file.
func SupportsFormat(name string) bool {
	return slices.Contains([]string{"collection", "opentype", "truetype", "woff", "woff2"}, name)
}

// SupportsTechnology reports whether Chromium can use what a file needs.
func SupportsTechnology(name string) bool {
	return slices.Contains([]string{
		"features-opentype", "features-aat", "color-colrv0", "color-colrv1", "color-sbix", "color-cbdt", "variations",
		"palettes",
	}, name)
}

func formatSources(sources []Source) string {
	var parts []string
	for _, s := range sources {
		function := "url("
		if s.IsLocal {
			function = "local("
		}
		parts = append(parts, function+values.Quote(s.Ref)+")"+s.hints)
	}
	return strings.Join(parts, ", ")
}
