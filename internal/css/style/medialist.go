package style

import (
	"strings"

	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

// MediaQueries returns the queries of a list, each in the form that a script reads.
//
// https://drafts.csswg.org/cssom/#serialize-a-media-query-list
func MediaQueries(list string) []string {
	tighten := strings.NewReplacer("( ", "(", " )", ")", " :", ":")
	queries := values.Split(infra.Lower(list), ',')
	for i, query := range queries {
		words := infra.Fields(strings.ReplaceAll(query, ":", ": "))
		queries[i] = strings.TrimPrefix(tighten.Replace(strings.Join(words, " ")), "all and ")
	}
	return queries
}

// SourceSize returns the width in px that the sizes attribute of an image gives.
//
// https://html.spec.whatwg.org/multipage/images.html#parse-a-sizes-attribute
func (v Viewport) SourceSize(sizes string) float64 {
	for _, entry := range values.Split(infra.Lower(sizes), ',') {
		words := values.Split(entry, ' ')
		if len(words) == 0 {
			continue
		}
		last := len(words) - 1
		width, valid := values.Sum(inPixels(words[last], v.scale), 0)
		if valid && width >= 0 && v.Matches(strings.Join(words[:last], " ")) {
			return width
		}
	}
	return v.Width
}
