// Package crypto has the algorithms of Node's module of that name, and the time that they take there.
//
// The times are those of Node 24 on an x86-64 server with the SHA extensions.
package crypto

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"hash"
	"time"
)

// A Digest is a hash function.
type Digest struct {
	New func() hash.Hash

	perKilobyte  time.Duration
	perIteration time.Duration // of PBKDF2, for one block of output
}

// Digests has the hash functions by OpenSSL's names.
var Digests = map[string]Digest{
	"md5":        {md5.New, 1400, 270},
	"sha1":       {sha1.New, 600, 170},
	"sha224":     {sha256.New224, 630, 185},
	"sha256":     {sha256.New, 630, 185},
	"sha384":     {sha512.New384, 1330, 485},
	"sha512":     {sha512.New, 1330, 485},
	"sha512-224": {sha512.New512_224, 1330, 485},
	"sha512-256": {sha512.New512_256, 1330, 485},
	"sha3-224":   {func() hash.Hash { return sha3.New224() }, 2350, 730},
	"sha3-256":   {func() hash.Hash { return sha3.New256() }, 2350, 730},
	"sha3-384":   {func() hash.Hash { return sha3.New384() }, 3100, 730},
	"sha3-512":   {func() hash.Hash { return sha3.New512() }, 4400, 730},
}

// TimeToHash returns the time for a number of bytes.
func (d Digest) TimeToHash(size int) time.Duration { return time.Duration(size) * d.perKilobyte / 1000 }

// TimeToDerive returns the time that PBKDF2 takes for a key of a length.
func (d Digest) TimeToDerive(iterations, length int) time.Duration {
	size := d.New().Size()
	return scaled(d.perIteration, iterations, (length+size-1)/size)
}

// TimeOfScrypt returns the time for scrypt's cost, block size and parallelization.
func TimeOfScrypt(n, r, p int) time.Duration { return scaled(295*time.Nanosecond, n, r, p) }

// TimeOfAES returns the time to encrypt a number of bytes, or to draw them at random, which OpenSSL does with AES.
func TimeOfAES(size int) time.Duration { return time.Duration(size) * 270 / 1000 }

// scaled multiplies without overflow.
func scaled(unit time.Duration, factors ...int) time.Duration {
	const most = 1000 * time.Hour
	for _, factor := range factors {
		if factor > 0 && unit > most/time.Duration(factor) {
			return most
		}
		unit *= time.Duration(factor)
	}
	return unit
}
