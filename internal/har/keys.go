package har

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"mime"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/lazy"
)

// How strictly a request is compared with the recorded ones.
const (
	_ = iota // exactly
	// butForCaches leaves out the parameters that only defeat a cache, and the order of the others and of JSON's keys.
	butForCaches
	// butForChance also leaves out all that looks like a time or a random id, though a server may have heeded it.
	butForChance
	strictnesses
)

var (
	busterName = lazy.Regexp(`(?i)^(_|_t|_dc|cb|no_?cache|cache_?bust(er)?|bust|rnd)$`)
	clockName  = lazy.Regexp(`(?i)^(|t|ts|_ts|v|r|timestamp|rand|random)$`)
	clockValue = lazy.Regexp(`^([12]\d{9}(\d{3})?|0\.\d{10,})$`)
	byChance   = lazy.Regexp(`(?i)\b([12]\d{9}(\d{3})?(\.\d+)?|0\.\d{10,}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|` +
		`\d{4}-\d\d-\d\dT\d\d(:|%3A)\d\d(:|%3A)\d\d(\.\d+)?Z?)\b`)
)

// keysOf returns what identifies a request, at each strictness.
func keysOf(method, url, byteRange string, bodies [strictnesses]string) (keys [strictnesses]string) {
	path, query, _ := strings.Cut(url, "?")
	parameters := slices.DeleteFunc(strings.Split(query, "&"), defeatsCache)
	slices.SortStableFunc(parameters, func(a, b string) int { return strings.Compare(nameOf(a), nameOf(b)) })
	query = strings.Join(parameters, "&")
	urls := [strictnesses]string{url, path + "?" + query, path + "?" + byChance().ReplaceAllString(query, "#")}
	for level := range keys {
		keys[level] = strings.Join([]string{method, urls[level], byteRange, bodies[level]}, " ")
	}
	return keys
}

func nameOf(parameter string) string {
	name, _, _ := strings.Cut(parameter, "=")
	return name
}

func defeatsCache(parameter string) bool {
	name, value, hasName := strings.Cut(parameter, "=")
	if !hasName {
		name, value = "", name
	}
	return parameter == "" || busterName().MatchString(name) ||
		clockName().MatchString(name) && clockValue().MatchString(value)
}

// maxCompared is the size of the largest body of a request that is compared other than byte for byte.
const maxCompared = 256 << 10

// bodyKeys returns what identifies the body of a request, at each strictness.
func bodyKeys(contentType string, body []byte) (keys [strictnesses]string) {
	if len(body) == 0 {
		return keys
	}
	if boundary := boundaryOf(contentType); boundary != "" {
		body = bytes.ReplaceAll(body, []byte(boundary), nil) // which is drawn at random
	}
	forms := [strictnesses][]byte{body, body, body}
	if len(body) <= maxCompared {
		forms[butForCaches] = withSortedKeys(body)
		forms[butForChance] = byChance().ReplaceAll(forms[butForCaches], []byte("#"))
	}
	for level, form := range forms {
		sum := sha256.Sum256(form)
		keys[level] = string(sum[:])
	}
	return keys
}

// unknownBody returns the keys of a body that was not saved.
func unknownBody() [strictnesses]string { return [strictnesses]string{"?", "?", "?"} }

func boundaryOf(contentType string) string {
	_, parameters, _ := mime.ParseMediaType(contentType)
	return parameters["boundary"]
}

// withSortedKeys returns JSON in one form for all that mean the same, and anything else as it is.
func withSortedKeys(body []byte) []byte {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	if !json.Valid(body) || decoder.Decode(&value) != nil {
		return body
	}
	sorted, _ := json.Marshal(value) // it came from JSON
	return sorted
}
