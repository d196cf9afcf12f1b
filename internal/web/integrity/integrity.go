// Package integrity computes the digests of the platform, and checks resources against them.
package integrity

import (
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"hash"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/infra"
)

// Digest returns the digest of data by an algorithm such as "SHA-256", or nil if there is none of that name.
//
// https://w3c.github.io/webcrypto/#sha-operations-digest
func Digest(algorithm string, data []byte) []byte {
	var h hash.Hash
	switch infra.Upper(algorithm) {
	case "SHA-1":
		h = sha1.New()
	case "SHA-256":
		h = sha256.New()
	case "SHA-384":
		h = sha512.New384()
	case "SHA-512":
		h = sha512.New()
	default:
		return nil
	}
	h.Write(data)
	return h.Sum(nil)
}

// Matches reports whether data has one of the digests that metadata gives for its strongest algorithm.
// Metadata that names no known algorithm matches anything.
//
// https://w3c.github.io/webappsec-subresource-integrity/#does-response-match-metadatalist
func Matches(data []byte, metadata string) bool {
	for _, bits := range []string{"512", "384", "256"} {
		if expected := digestsIn(metadata, "sha"+bits); expected != nil {
			return slices.Contains(expected, base64.RawStdEncoding.EncodeToString(Digest("SHA-"+bits, data)))
		}
	}
	return true
}

// digestsIn returns the digests of one algorithm, in base64 with no padding.
//
// https://w3c.github.io/webappsec-subresource-integrity/#parse-metadata
func digestsIn(metadata, algorithm string) (digests []string) {
	for _, item := range infra.Fields(metadata) {
		expression, _, _ := strings.Cut(item, "?")
		if name, digest, _ := strings.Cut(expression, "-"); infra.Lower(name) == algorithm {
			digests = append(digests, strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(digest))
		}
	}
	return digests
}
