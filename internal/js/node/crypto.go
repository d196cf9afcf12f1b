package node

import (
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/pbkdf2"
	"hash"
	"maps"
	"slices"
	"time"

	"golang.org/x/crypto/scrypt"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/node/crypto"
	"github.com/loopsim/loopsim/internal/node/vfs"
)

// maxWork is the longest piece of native work that is done. No limit of the run could interrupt it.
const maxWork = time.Minute

// spend charges for native work on the loop's own thread, unless work is free in this run.
func (p *process) spend(takes time.Duration) {
	if p.loop.Meter.Prices != (cost.Prices{}) {
		p.loop.Declare(takes)
	}
}

// work takes a time on the pool and then calls back. Without a callback, the loop's own thread takes that time.
func (p *process) work(name string, takes time.Duration, callback value) {
	if takes > maxWork {
		p.notModelled(name, "loopsim does not model a call of "+name+" that takes over a minute")
	}
	if callback.IsUndefined() {
		p.spend(takes)
		return
	}
	p.startPool()
	p.loop.Submit(name, vfs.FileTrip+takes, p.later(name, callback))
}

// defineCrypto defines the primitives of builtins/_crypto.d.ts.
func (p *process) defineCrypto(h primitives) {
	digest := func(a call) crypto.Digest { return crypto.Digests[a.Arg(0).String()] }
	derived := func(key []byte, err error) any {
		p.Check(err)
		return p.rt.Uint8Array(key)
	}
	h.define("digests", func(call) any { return slices.Sorted(maps.Keys(crypto.Digests)) })
	h.define("hasher", func(a call) any {
		if a.Arg(1).IsUndefined() {
			return p.hasher(digest(a), digest(a).New())
		}
		return p.hasher(digest(a), hmac.New(digest(a).New, a.Arg(1).Bytes()))
	})
	h.define("pbkdf2", func(a call) any {
		iterations, length := a.Arg(3).Int(), a.Arg(4).Int()
		p.rt.Reserve(length)
		p.work("crypto.pbkdf2", digest(a).TimeToDerive(iterations, length), a.Arg(5))
		if length == 0 {
			return p.rt.Uint8Array(nil)
		}
		return derived(pbkdf2.Key(digest(a).New, string(a.Arg(1).Bytes()), a.Arg(2).Bytes(), iterations, length))
	})
	h.define("scrypt", func(a call) any {
		n, r, parallel, length := a.Arg(2).Int(), a.Arg(3).Int(), a.Arg(4).Int(), a.Arg(5).Int()
		p.rt.Reserve(128*r*(n+parallel) + length)
		p.work("crypto.scrypt", crypto.TimeOfScrypt(n, r, parallel), a.Arg(6))
		if length == 0 {
			return p.rt.Uint8Array(nil)
		}
		return derived(scrypt.Key(a.Arg(0).Bytes(), a.Arg(1).Bytes(), n, r, parallel, length))
	})
	h.define("hkdf", func(a call) any {
		length := a.Arg(4).Int()
		p.work("crypto.hkdf", digest(a).TimeToDerive(1, length), a.Arg(5))
		return derived(hkdf.Key(digest(a).New, a.Arg(1).Bytes(), a.Arg(2).Bytes(), string(a.Arg(3).Bytes()), length))
	})
	h.action("draw", func(a call) { p.work("crypto.randomBytes", crypto.TimeOfAES(a.Arg(0).Int()), a.Arg(1)) })
	h.define("cipher", func(a call) any {
		c, err := crypto.NewCipher(a.Arg(0).String(), a.Arg(1).Bytes(), a.Arg(2).Bytes(), a.Arg(3).Bool())
		p.Check(err)
		own := primitives{p, p.rt.Object()}
		held := p.holdFor(own.object)
		own.define("update", func(a call) any {
			p.spend(crypto.TimeOfAES(len(a.Arg(0).Bytes())))
			output := c.Update(a.Arg(0).Bytes())
			held.resize(c.Size())
			return p.rt.Uint8Array(output)
		})
		own.define("tag", func(a call) any { return p.rt.Uint8Array(c.Tag(a.Arg(0).Bytes())) })
		return own.object
	})
}

func (p *process) hasher(digest crypto.Digest, state hash.Hash) value {
	own := primitives{p, p.rt.Object()}
	own.action("update", func(a call) {
		n, _ := state.Write(a.Arg(0).Bytes()) // a hash takes all
		p.spend(digest.TimeToHash(n))
	})
	own.define("digest", func(call) any { return p.rt.Uint8Array(state.Sum(nil)) })
	own.define("copy", func(call) any {
		clone, err := state.(hash.Cloner).Clone()
		p.Check(err)
		return p.hasher(digest, clone)
	})
	return own.object
}
