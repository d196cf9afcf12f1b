package integrity_test

import (
	"fmt"
	"testing"

	"github.com/loopsim/loopsim/internal/web/integrity"
)

func TestMatches(t *testing.T) {
	const empty = "sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU="
	for metadata, want := range map[string]bool{
		"":                       true,
		"md5-AAAA":               true,
		"sha256-AAAA":            false,
		empty:                    true,
		empty + "?a sha256-AAAA": true,
		empty + "\tsha512-AAAA":  false,
		"SHA256-47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU": true,
	} {
		if got := integrity.Matches(nil, metadata); got != want {
			t.Errorf("%q: got %v", metadata, got)
		}
	}
}

func ExampleDigest() {
	fmt.Printf("%x %v", integrity.Digest("sha-1", []byte("abc")), integrity.Digest("MD5", nil))
	// Output: a9993e364706816aba3e25717850c26c9cd0d89d []
}
