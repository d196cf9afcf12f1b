package crypto

import (
	"crypto/aes"
	"crypto/cipher"
	"errors"
	"slices"
)

// A Cipher is AES in one direction. It takes its input in pieces, which in CBC mode must be whole blocks.
type Cipher struct {
	blocks cipher.BlockMode
	stream cipher.Stream

	// For GCM, whose library takes a message only as a whole:
	sealer   cipher.AEAD
	nonce    []byte
	plain    []byte
	decrypts bool
}

// NewCipher returns a cipher in the mode "cbc", "ctr" or "gcm". The vector must have a length that the mode allows.
func NewCipher(mode string, key, vector []byte, decrypts bool) (*Cipher, error) {
	block, err := aes.NewCipher(key)
	switch {
	case err != nil:
		return nil, err
	case mode == "gcm":
		return newGCM(block, vector, decrypts)
	case len(vector) != aes.BlockSize:
		return nil, errors.New("the vector is not one block")
	case mode == "ctr":
		return &Cipher{stream: cipher.NewCTR(block, vector)}, nil
	case decrypts:
		return &Cipher{blocks: cipher.NewCBCDecrypter(block, vector)}, nil
	default:
		return &Cipher{blocks: cipher.NewCBCEncrypter(block, vector)}, nil
	}
}

func newGCM(block cipher.Block, nonce []byte, decrypts bool) (*Cipher, error) {
	sealer, err := cipher.NewGCMWithNonceSize(block, len(nonce))
	if err != nil {
		return nil, err
	}
	// GCM is CTR with a tag. A block of zeros seals to the first block of the key stream, which gives the counter.
	counter := sealer.Seal(nil, nonce, make([]byte, aes.BlockSize), nil)[:aes.BlockSize]
	block.Decrypt(counter, counter)
	stream := cipher.NewCTR(block, counter)
	return &Cipher{stream: stream, sealer: sealer, nonce: slices.Clone(nonce), decrypts: decrypts}, nil
}

// Update returns the output for a piece of input.
func (c *Cipher) Update(input []byte) []byte {
	if c.blocks != nil {
		output := make([]byte, len(input)-len(input)%aes.BlockSize)
		c.blocks.CryptBlocks(output, input[:len(output)])
		return output
	}
	output := make([]byte, len(input))
	c.stream.XORKeyStream(output, input)
	if c.sealer != nil && c.decrypts {
		c.plain = append(c.plain, output...)
	} else if c.sealer != nil {
		c.plain = append(c.plain, input...)
	}
	return output
}

// Size returns how many bytes of the message the cipher keeps.
func (c *Cipher) Size() int { return len(c.plain) }

// Tag returns GCM's tag for the message so far, and some additional data.
func (c *Cipher) Tag(additional []byte) []byte {
	return c.sealer.Seal(nil, c.nonce, c.plain, additional)[len(c.plain):]
}
