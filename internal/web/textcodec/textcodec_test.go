package textcodec

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for _, test := range []struct {
		label       string
		fatal, bom  bool
		input, want string // in pieces
	}{
		{label: "utf8", input: "a\xc3|\xa9", want: "a|é"},
		{label: "utf-8", input: "a\xc3", want: "a\uFFFD"},
		{label: "utf-8", input: "\xef\xbb|\xbfa|\uFEFF", want: "|a|\uFEFF"},
		{label: "utf-8", bom: true, input: "\uFEFFa", want: "\uFEFFa"},
		{label: "utf-8", fatal: true, input: "\uFFFD|\xff", want: "\uFFFD|error"},
		{label: "utf-16le", fatal: true, input: "\xfd\xff|\x00\xd8", want: "\uFFFD|error"},
		{label: "utf-16be", input: "\xd8|\x3d\xde|\x00\xd8\x3d", want: "||😀\uFFFD"},
		{label: "iso-2022-jp", input: "a\x1b$|B\x3f|\x65\x1b(J\\\x1b(I1", want: "a||水¥ｱ"},
		{label: "iso-2022-jp", input: "\x0e\x1bA\x1b(B\x1b(Bb\x1b$", want: "\uFFFD\uFFFDA\uFFFDb\uFFFD$"},
		{label: "windows-1252", fatal: true, input: "\x81", want: "\u0081"},
		{label: "big5", input: "\x88|\x62\x81A\x81", want: "|Ê\u0304\uFFFDA\uFFFD"},
		{label: "shift_jis", fatal: true, input: "\x90\x85\xf0|\x40|\xff", want: "水|\uE000|error"},
		{label: " Latin1", input: "\x80", want: "€"},
	} {
		d := NewDecoder(test.label)
		d.Fatal = test.fatal
		d.IgnoreBOM = test.bom
		pieces := strings.Split(test.input, "|")
		for i, piece := range pieces {
			var err error
			pieces[i], err = d.Decode([]byte(piece), i < len(pieces)-1)
			if err != nil {
				pieces[i] = "error"
			}
		}
		if got := strings.Join(pieces, "|"); got != test.want {
			t.Errorf("%+q in %s: got %+q, want %+q", test.input, test.label, got, test.want)
		}
	}
	for _, label := range []string{"utf-7", "iso-2022-kr"} {
		if NewDecoder(label) != nil {
			t.Errorf("%s has a decoder", label)
		}
	}
}

func TestEncodeInto(t *testing.T) {
	for room, want := range map[int][2]int{0: {0, 0}, 2: {1, 1}, 3: {2, 3}, 6: {2, 3}, 9: {4, 7}} {
		if read, written := EncodeInto("aé😀", make([]byte, room)); [2]int{read, written} != want {
			t.Errorf("in %d bytes: read %d and wrote %d, want %v", room, read, written, want)
		}
	}
}
