package scripting

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/web/fetch"
)

// An importMap holds a specifier map for each scope. The top-level one has the scope "".
//
// https://html.spec.whatwg.org/multipage/webappapis.html#import-maps
type importMap struct {
	scopes    map[string]map[string]string // an address of "" blocks its specifier
	integrity map[string]string            // by URL
	// resolved has the referrers of each specifier that has been resolved, whose answer no later map may change.
	resolved map[string]map[string]bool
}

// errorName returns the type of the exception for an error of [importMap.AddImportMap].
func errorName(err error) string {
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return "SyntaxError"
	}
	return "TypeError"
}

type jsonObject = map[string]any

// https://html.spec.whatwg.org/multipage/webappapis.html#parse-an-import-map-string
func parseImportMap(text, base string) (scopes map[string]jsonObject, integrity jsonObject, err error) {
	var parsed any
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		return nil, nil, err
	}
	object := func(name string, v any) jsonObject {
		members, ok := v.(jsonObject)
		if !ok && err == nil {
			err = fmt.Errorf("%s must be an object", name)
		}
		return members
	}
	top := jsonObject{"imports": jsonObject{}, "scopes": jsonObject{}, "integrity": jsonObject{}}
	maps.Copy(top, object("it", parsed))
	scopes = map[string]jsonObject{"": object(`"imports"`, top["imports"])}
	given := object(`"scopes"`, top["scopes"])
	for _, prefix := range slices.Sorted(maps.Keys(given)) {
		rules := object("each scope", given[prefix])
		if scope, invalid := fetch.Resolve(base, prefix); invalid == nil {
			scopes[scope] = rules
		}
	}
	integrity = object(`"integrity"`, top["integrity"])
	return scopes, integrity, err
}

// AddImportMap merges an import map into the present one, whose rules win.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#merge-existing-and-new-import-maps
func (im *importMap) AddImportMap(text, base string) error {
	scopes, integrity, err := parseImportMap(text, base)
	if err != nil {
		return fmt.Errorf("the import map is not valid: %w", err)
	}
	if im.scopes == nil {
		im.scopes = map[string]map[string]string{}
		im.integrity = map[string]string{}
	}
	for scope, rules := range scopes {
		im.addScope(scope, rules, base)
	}
	for _, key := range slices.Sorted(maps.Keys(integrity)) {
		url := urlLike(key, base)
		if metadata, ok := integrity[key].(string); ok && im.integrity[url] == "" {
			im.integrity[url] = metadata
		}
	}
	return nil
}

func (im *importMap) addScope(scope string, rules jsonObject, base string) {
	if im.scopes[scope] == nil {
		im.scopes[scope] = map[string]string{}
	}
	settled := im.settledKeys(scope)
	for _, key := range slices.Sorted(maps.Keys(rules)) {
		value, _ := rules[key].(string)
		address := urlLike(value, base)
		if strings.HasSuffix(key, "/") && !strings.HasSuffix(address, "/") {
			address = ""
		}
		key = cmp.Or(urlLike(key, base), key)
		if _, taken := im.scopes[scope][key]; !taken && !settled[key] && key != "" {
			im.scopes[scope][key] = address
		}
	}
}

// settledKeys returns the keys that would match what the modules of a scope have already resolved.
func (im *importMap) settledKeys(scope string) map[string]bool {
	keys := map[string]bool{}
	for specifier, referrers := range im.resolved {
		for referrer := range referrers {
			if scope != "" && !slices.Contains(prefixes(referrer), scope) {
				continue
			}
			for _, key := range keysFor(specifier) {
				keys[key] = true
			}
			break
		}
	}
	return keys
}

// Resolve returns the URL that a specifier stands for in the script at referrer.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier
func (im *importMap) Resolve(specifier, referrer string) (string, error) {
	url := urlLike(specifier, referrer)
	normalized := cmp.Or(url, specifier)
	if address, key, found := im.match(normalized, referrer); found {
		url = address
		if key != normalized {
			url, _ = fetch.Resolve(address, normalized[len(key):])
		}
		if address == "" || !strings.HasPrefix(url, address) {
			return "", fmt.Errorf("the import map blocks the module specifier %q", specifier)
		}
	}
	if url == "" {
		return "", fmt.Errorf(
			`failed to resolve the module specifier %q: it must start with "/", "./" or "../", or be in an import map`,
			specifier,
		)
	}
	if im.resolved[normalized] == nil {
		im.resolved[normalized] = map[string]bool{}
	}
	im.resolved[normalized][referrer] = true
	return url, nil
}

// https://html.spec.whatwg.org/multipage/webappapis.html#resolving-an-imports-match
func (im *importMap) match(specifier, referrer string) (address, key string, found bool) {
	if im.scopes == nil {
		return "", "", false
	}
	keys := keysFor(specifier)
	for _, scope := range append(prefixes(referrer), "") {
		for _, key := range keys {
			if address, ok := im.scopes[scope][key]; ok {
				return address, key, true
			}
		}
	}
	return "", "", false
}

// keysFor returns the keys that match a specifier, best first. A URL such as data: has no folders.
func keysFor(specifier string) []string {
	scheme, _, _ := strings.Cut(urlLike(specifier, ""), ":")
	if slices.Contains([]string{"", "http", "https", "ws", "wss", "ftp", "file"}, scheme) {
		return prefixes(specifier)
	}
	return []string{specifier}
}

// prefixes returns s and each shorter start of it that ends in a slash, longest first.
func prefixes(s string) []string {
	all := []string{s}
	for i := len(s) - 2; i >= 0; i-- {
		if s[i] == '/' {
			all = append(all, s[:i+1])
		}
	}
	return all
}

// urlLike returns "" for a bare specifier.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#resolving-a-url-like-module-specifier
func urlLike(specifier, base string) string {
	if !strings.HasPrefix(specifier, "/") && !strings.HasPrefix(specifier, "./") &&
		!strings.HasPrefix(specifier, "../") {
		base = ""
	}
	url, _ := fetch.Resolve(base, specifier)
	return url
}
