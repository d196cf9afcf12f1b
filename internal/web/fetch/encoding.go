package fetch

import (
	"bytes"
	"compress/gzip"
	"strings"

	"github.com/loopsim/loopsim/agent/network"
)

// minCompressed is the size below which hosts do not bother to compress.
const minCompressed = 1024

// Gzipped returns a body as a static host would send it, or nil if that would be as it is.
func Gzipped(r *network.Response) []byte {
	isExempt := r.Next != nil || r.EncodedSize == len(r.Body) || r.Header.Get("content-encoding") == "identity"
	if isExempt || len(r.Body) < minCompressed || !isCompressible(r.Essence()) {
		return nil
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	// A buffer takes all that is written to it.
	_, _ = w.Write(r.Body)
	_ = w.Close()
	return packed.Bytes()
}

func isCompressible(essence string) bool {
	for _, ending := range []string{"script", "json", "xml", "/wasm"} {
		if strings.HasSuffix(essence, ending) {
			return true
		}
	}
	return strings.HasPrefix(essence, "text/")
}

// EncodedSize returns how many bytes a response's body takes on the link. Compressing takes real time, so that is done
// only if the bandwidth is limited.
func (n *Network) EncodedSize(r *network.Response) int {
	if r.EncodedSize > 0 {
		return r.EncodedSize
	}
	if n.Bandwidth > 0 {
		if packed := Gzipped(r); packed != nil {
			return len(packed)
		}
	}
	return len(r.Body)
}

// A ratio is the size of a body on the link, and as it is read. The zero value leaves sizes as they are.
type ratio struct{ encoded, decoded int }

// of returns what a part of the body takes on the link.
func (r ratio) of(size int) int {
	if r.decoded == 0 {
		return size
	}
	return int((int64(size)*int64(r.encoded) + int64(r.decoded) - 1) / int64(r.decoded))
}
