package tokenlist

import (
	"errors"
	"slices"

	"github.com/loopsim/loopsim/internal/infra"
)

// These are Chromium's. A hint that changes nothing here, such as preconnect, counts as supported.
const (
	linkTypes = `alternate apple-touch-icon apple-touch-icon-precomposed canonical compression-dictionary dns-prefetch
		icon manifest modulepreload next preconnect prefetch preload prerender stylesheet`
	hyperlinkTypes  = "noopener noreferrer opener"
	sandboxKeywords = `allow-downloads allow-forms allow-modals allow-orientation-lock allow-pointer-lock allow-popups
		allow-popups-to-escape-sandbox allow-presentation allow-same-origin allow-scripts allow-top-navigation
		allow-top-navigation-by-user-activation allow-storage-access-by-user-activation`
)

// Supports reports whether a token is one of the attribute's supported tokens. It fails if that defines none.
//
// https://dom.spec.whatwg.org/#concept-domtokenlist-validation
func (l List) Supports(token string) (bool, error) {
	var supported string
	switch {
	case l.Attribute == "rel" && l.Element.Is("link"):
		supported = linkTypes
	case l.Attribute == "rel":
		supported = hyperlinkTypes
	case l.Attribute == "blocking":
		supported = "render"
	case l.Attribute == "sandbox":
		supported = sandboxKeywords
	default:
		return false, errors.New("this list has no supported tokens")
	}
	return slices.Contains(infra.Fields(supported), infra.Lower(token)), nil
}
