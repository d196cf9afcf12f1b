package web

import (
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"hash"
	"strings"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/tasksources"
)

// maxRandomBytes is the most that one call may ask for.
const maxRandomBytes = 65536

var digests = map[string]func() hash.Hash{
	"SHA-1": sha1.New, "SHA-256": sha256.New, "SHA-384": sha512.New384, "SHA-512": sha512.New,
}

func declareCrypto(s *webidl.Set) {
	onGlobal(s, func(c class[global]) { c.singleton("crypto", func() any { return recordOf("Crypto") }) })

	// The numbers come from the run's seed, so they are not secret.
	// https://w3c.github.io/webcrypto/#crypto-interface
	declare(s, "Crypto", func(c class[recordOf]) {
		c.Same("subtle", func(recordOf) any { return recordOf("SubtleCrypto") }, nil)
		c.Method("getRandomValues", func(_ recordOf, a call) any {
			if kind := a.Arg(0).BufferType(); kind == "DataView" || strings.HasPrefix(kind, "Float") {
				c.r.throw("TypeMismatchError", "the array is not of integers")
			}
			bytes := a.Arg(0).Bytes()
			if len(bytes) > maxRandomBytes {
				c.r.throw("QuotaExceededError", fmt.Sprintf("the array has over %d bytes", maxRandomBytes))
			}
			for i := range bytes {
				bytes[i] = byte(c.r.random.Uint32())
			}
			return a.Arg(0)
		})
		c.Method("randomUUID", func(recordOf, call) any {
			a := c.r.random.Uint64()
			b := c.r.random.Uint64()
			return fmt.Sprintf("%08x-%04x-4%03x-%04x-%012x", a>>32, a>>16&0xFFFF, a&0xFFF, b>>50|0x8000, b&(1<<48-1))
		})
	})

	// https://w3c.github.io/webcrypto/#SubtleCrypto-method-digest
	declare(s, "SubtleCrypto", func(c class[recordOf]) {
		c.Method("digest", func(_ recordOf, a call) any {
			name := a.Arg(0)
			if name.IsObject() {
				name = name.Get("name")
			}
			create := digests[strings.ToUpper(name.String())]
			if create == nil {
				c.r.throw("NotSupportedError", "Algorithm: Unrecognized name")
			}
			digest := create()
			n, _ := digest.Write(a.Arg(1).Bytes())
			c.r.loop.Work(cost.Character, n)
			return c.r.Promising(func(p *webidl.Promise) {
				settle := func() { p.Resolve(c.r.rt.ArrayBuffer(digest.Sum(nil))) }
				if c.r.agent.Profile().Rules.HashesAtOnce {
					settle()
				} else {
					task := tasksources.Task{Name: "digest", Run: settle, Hop: true, Lane: c.r.agent.Tasks.NewLane()}
					c.r.global.Queue(tasksources.DOMManipulation, task)
				}
			})
		})
	})
}
