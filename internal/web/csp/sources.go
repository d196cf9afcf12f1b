package csp

import (
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/loopsim/loopsim/internal/infra"
	"github.com/loopsim/loopsim/internal/web/integrity"
)

// sources are the expressions of one directive.
type sources []string

func (s sources) has(keyword string) bool {
	return slices.ContainsFunc(s, func(source string) bool { return strings.EqualFold(source, keyword) })
}

// hashes returns the digests, in the form of integrity metadata.
func (s sources) hashes() (digests []string) {
	for _, source := range s {
		if slices.Contains([]string{"'sha256-", "'sha384-", "'sha512-"}, infra.Lower(source[:min(len(source), 8)])) {
			digests = append(digests, strings.Trim(source, "'"))
		}
	}
	return digests
}

// https://w3c.github.io/webappsec-csp/#script-pre-request
func (s sources) allow(u Use, page string) bool {
	isDynamic := (u.Kind == Script || u.Kind == Worker) && s.has("'strict-dynamic'")
	switch {
	case u.Nonce != "" && slices.Contains(s, "'nonce-"+u.Nonce+"'"), isDynamic && !u.ByParser:
		return true
	case u.URL == "":
		return s.allowInline(u)
	case slices.ContainsFunc(s.hashes(), func(digest string) bool { return strings.Contains(u.Digests, digest) }):
		return true
	case isDynamic:
		return false
	}
	url, err := whatwg.Parse(u.URL)
	self, selfErr := whatwg.Parse(page)
	return err != nil || selfErr != nil ||
		slices.ContainsFunc(s, func(source string) bool { return matches(source, url, self) })
}

// https://w3c.github.io/webappsec-csp/#match-element-to-source-list
func (s sources) allowInline(u Use) bool {
	hashes := s.hashes()
	isStrict := hashes != nil || (u.Kind == Script || u.Kind == Handler) && s.has("'strict-dynamic'") ||
		slices.ContainsFunc(s, func(source string) bool { return strings.HasPrefix(source, "'nonce-") })
	if !isStrict {
		return s.has("'unsafe-inline'")
	}
	isElement := u.Kind == Script || u.Kind == Style
	return (isElement || s.has("'unsafe-hashes'")) &&
		slices.ContainsFunc(hashes, func(digest string) bool { return integrity.Matches([]byte(u.Text), digest) })
}

// https://w3c.github.io/webappsec-csp/#match-url-to-source-expression
func matches(source string, url, self *whatwg.Url) bool {
	isRemote := schemeMatches("ws", url.Scheme())
	switch {
	case source == "*":
		return isRemote
	case strings.EqualFold(source, "'self'"):
		return isRemote && url.Host() == self.Host()
	case strings.HasSuffix(source, ":"):
		return schemeMatches(infra.Lower(strings.TrimSuffix(source, ":")), url.Scheme())
	}
	scheme, rest, hasScheme := strings.Cut(source, "://")
	if !hasScheme {
		scheme, rest = self.Scheme(), source
	}
	authority, path, _ := strings.Cut(rest, "/")
	host, port, _ := strings.Cut(infra.Lower(authority), ":")
	return schemeMatches(infra.Lower(scheme), url.Scheme()) && hostMatches(host, url.Hostname()) &&
		portMatches(port, url.Port()) && pathMatches("/"+path, url.Pathname())
}

// https://w3c.github.io/webappsec-csp/#match-schemes
func schemeMatches(pattern, scheme string) bool {
	upgrades := map[string][]string{"http": {"https"}, "ws": {"wss", "http", "https"}, "wss": {"https"}}
	return pattern == scheme || slices.Contains(upgrades[pattern], scheme)
}

func hostMatches(pattern, host string) bool {
	suffix, isWild := strings.CutPrefix(pattern, "*")
	return pattern == host || isWild && host != "" && strings.HasSuffix(host, suffix)
}

func portMatches(pattern, port string) bool {
	return pattern == "*" || pattern == port || port == "" && (pattern == "80" || pattern == "443")
}

func pathMatches(pattern, path string) bool {
	return pattern == path || strings.HasSuffix(pattern, "/") && strings.HasPrefix(path, pattern)
}
