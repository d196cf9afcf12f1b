package zlib

import (
	"bytes"
	"math"
	"slices"
	"testing"
)

func packed(t *testing.T, format Format, data []byte) []byte {
	t.Helper()
	codec, err := NewCompressor(Options{Format: format, Level: 1, Window: 22})
	if err != nil {
		t.Fatal(err)
	}
	return codec.Step(data, Finish, math.MaxInt).Output
}

func TestInputInAnyPieces(t *testing.T) {
	const room = 64 << 10
	want := bytes.Repeat([]byte("orders "), 30_000)
	for _, format := range []Format{Gzip, Deflate, Raw, Brotli} {
		for _, size := range []int{1, 7, math.MaxInt} {
			codec := NewDecompressor(Options{Format: format})
			var got []byte
			for input := range slices.Chunk(packed(t, format, want), size) {
				for full := true; full; input = nil {
					output := codec.Step(input, NoFlush, room).Output
					if len(output) > room {
						t.Errorf("%s: a step gave %d bytes", format, len(output))
					}
					got = append(got, output...)
					full = len(output) == room
				}
			}
			if err := codec.Step(nil, Finish, room).Err; !bytes.Equal(got, want) || err != nil {
				t.Errorf("%s: pieces of %d gave %d bytes and %v", format, size, len(got), err)
			}
		}
	}
}

func TestFurtherMembers(t *testing.T) {
	member := packed(t, Gzip, []byte("a"))
	two := slices.Concat(member, member)
	if step := NewDecompressor(Options{Format: Gzip}).Step(two, Finish, 9); string(step.Output) != "aa" {
		t.Errorf("all members gave %+v", step)
	}
	step := NewDecompressor(Options{Format: Gzip, OneMember: true}).Step(two, Finish, 9)
	if string(step.Output) != "a" || step.Unused != len(member) {
		t.Errorf("one member gave %+v", step)
	}
}
