package fetch

import (
	"errors"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/web/mimetype"
)

// A guard says which headers a script may set. It ignores the others.
//
// https://fetch.spec.whatwg.org/#concept-headers-guard
type guard uint8

const (
	unguarded guard = iota
	immutable
	requestGuard
	noCORSGuard
	responseGuard
)

func (c Client) guard(g guard) guard {
	if c.Server {
		return unguarded
	}
	return g
}

// admits reports whether a header, whose name is in lower case, may have a value after the earlier ones.
func (g guard) admits(name string, earlier []string, value string) bool {
	switch g {
	case requestGuard:
		return !IsForbidden(name, value)
	case noCORSGuard:
		return isSafelisted(name, strings.Join(append(slices.Clip(earlier), value), ", "))
	case responseGuard:
		return name != "set-cookie" && name != "set-cookie2"
	default:
		return true
	}
}

// IsForbidden reports whether only the browser may give a request a header, whose name is in lower case.
//
// https://fetch.spec.whatwg.org/#forbidden-request-header
func IsForbidden(name, value string) bool {
	switch name {
	case "accept-charset", "accept-encoding", "access-control-request-headers", "access-control-request-method",
		"access-control-request-private-network", "connection", "content-length", "cookie", "cookie2", "date", "dnt",
		"expect", "host", "keep-alive", "origin", "referer", "set-cookie", "te", "trailer", "transfer-encoding",
		"upgrade", "user-agent", "via": // BROWSERS: the standard allows user-agent
		return true
	case "x-http-method", "x-http-method-override", "x-method-override":
		return slices.ContainsFunc(mimetype.Split(value), func(method string) bool {
			_, err := NormalizeMethod(method)
			return errors.Is(err, ErrMethodForbidden)
		})
	}
	return strings.HasPrefix(name, "proxy-") || strings.HasPrefix(name, "sec-")
}

// https://fetch.spec.whatwg.org/#no-cors-safelisted-request-header
func isSafelisted(name, value string) bool {
	const maxLength = 128
	unsafe := strings.ContainsFunc(value, func(c rune) bool {
		return c < ' ' && c != '\t' || strings.ContainsRune("\"():<>?@[\\]{}\x7F", c)
	})
	if unsafe || len(value) > maxLength {
		return false
	}
	switch name {
	case "accept":
		return true
	case "accept-language", "content-language":
		return strings.Trim(strings.ToLower(value), "0123456789abcdefghijklmnopqrstuvwxyz *,-.;=") == ""
	case "content-type":
		t, _ := mimetype.Parse(value)
		return slices.Contains([]string{"application/x-www-form-urlencoded", "multipart/form-data", "text/plain"},
			t.Essence)
	}
	return false
}
