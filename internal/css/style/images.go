package style

import (
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/infra"
)

// An ImageRef is a file that a style takes an image from.
type ImageRef struct {
	Property string
	Layer    int    // its place in the property's list
	URL      string // relative only if a style attribute has it
}

var imageProperties = []string{
	"background-image", "border-image-source", "content", "cursor", "list-style-image", "mask-image",
}

// noteImages keeps the files that a declaration names.
//
// https://drafts.csswg.org/css-values-4/#relative-urls
func (c *Computed) noteImages(d Sourced) {
	if !strings.Contains(d.Value, "(") || !slices.Contains(imageProperties, d.Property) {
		return
	}
	for layer, text := range values.Split(d.Value, ',') {
		for _, part := range values.Split(text, ' ') {
			ref := imageURL(part)
			if ref == "" {
				continue
			}
			if d.Site.URL != "" && !strings.HasPrefix(ref, "data:") && !strings.HasPrefix(ref, "#") {
				if url, err := whatwg.ParseRef(d.Site.URL, ref); err == nil {
					ref = url.String()
				}
			}
			c.Images = append(c.Images, ImageRef{d.Property, layer, ref})
		}
	}
}

// imageURL returns the URL of an image as it is written, or "". Of a set it takes the first, which is as a rule the
// one for a screen of density 1.
func imageURL(image string) string {
	switch name, arguments := values.Function(image); infra.Lower(name) {
	case "url":
		return unquoted(strings.TrimSpace(arguments))
	case "image-set", "-webkit-image-set":
		first := append(values.Split(append(values.Split(arguments, ','), "")[0], ' '), "")[0]
		if strings.HasSuffix(first, ")") {
			return imageURL(first)
		}
		return unquoted(first)
	}
	return ""
}

func unquoted(text string) string {
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		return values.Unquote(text)
	}
	return text
}
