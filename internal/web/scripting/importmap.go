package scripting

import (
	"encoding/json"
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
	scopes map[string]map[string]string // an address of "" blocks its specifier
}

// AddImportMap merges an import map into the present one, whose rules win.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#parse-an-import-map-string
func (im *importMap) AddImportMap(text, base string) error {
	var parsed struct {
		Imports map[string]any
		Scopes  map[string]map[string]any
	}
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		return fmt.Errorf("the import map is not valid: %w", err)
	}
	im.addScope("", parsed.Imports, base)
	for _, prefix := range slices.Sorted(maps.Keys(parsed.Scopes)) {
		if scope, err := fetch.Resolve(base, prefix); err == nil {
			im.addScope(scope, parsed.Scopes[prefix], base)
		}
	}
	return nil
}

func (im *importMap) addScope(scope string, rules map[string]any, base string) {
	if im.scopes == nil {
		im.scopes = map[string]map[string]string{}
	}
	if im.scopes[scope] == nil {
		im.scopes[scope] = map[string]string{}
	}
	for _, key := range slices.Sorted(maps.Keys(rules)) {
		value, _ := rules[key].(string)
		address := urlLike(value, base)
		if strings.HasSuffix(key, "/") && !strings.HasSuffix(address, "/") {
			address = ""
		}
		if url := urlLike(key, base); url != "" {
			key = url
		}
		if _, taken := im.scopes[scope][key]; !taken {
			im.scopes[scope][key] = address
		}
	}
}

// Resolve returns the URL that a specifier stands for in the script at referrer.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier
func (im *importMap) Resolve(specifier, referrer string) (string, error) {
	url := urlLike(specifier, referrer)
	normalized := specifier
	if url != "" {
		normalized = url
	}
	for _, scope := range append(prefixes(referrer), "") {
		for _, key := range prefixes(normalized) {
			address, ok := im.scopes[scope][key]
			if !ok {
				continue
			}
			if key == normalized && address != "" {
				return address, nil
			}
			resolved, err := fetch.Resolve(address, normalized[len(key):])
			if address == "" || err != nil || !strings.HasPrefix(resolved, address) {
				return "", fmt.Errorf("the import map blocks the module specifier %q", specifier)
			}
			return resolved, nil
		}
	}
	if url == "" {
		return "", fmt.Errorf(
			`failed to resolve the module specifier %q: it must start with "/", "./" or "../", or be in an import map`,
			specifier,
		)
	}
	return url, nil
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
