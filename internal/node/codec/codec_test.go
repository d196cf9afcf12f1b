package codec

import "testing"

func TestEncode(t *testing.T) {
	for _, c := range []struct {
		encoding   Encoding
		text, want string
	}{
		{UTF8, "a\xed\xa0\x80", "a\ufffd"},
		{UTF16, "\xed\xa0\x80😀", "\x00\xd8\x3d\xd8\x00\xde"},
		{Latin1, "é€", "\xe9\xac"},
		{Hex, "1a7g00", "\x1a"},
		{Base64, "-_ 8\n=AAAA", "\xfb\xff"},
	} {
		if got := string(c.encoding.Encode(c.text)); got != c.want {
			t.Errorf("%s of %q is %q, want %q", c.encoding, c.text, got, c.want)
		}
	}
}

func TestDecode(t *testing.T) {
	for _, c := range []struct {
		encoding   Encoding
		data, want string
	}{
		{UTF8, "\xf0\x9f\x98a\xff", "\ufffda\ufffd"},
		{UTF16, "\x00\xd8\x3d\xd8\x00\xde!", "\xed\xa0\x80😀"},
		{ASCII, "\xe9", "i"},
		{Base64URL, "\xfb\xff", "-_8"},
	} {
		if got := c.encoding.Decode([]byte(c.data)); got != c.want {
			t.Errorf("%s of %q is %q, want %q", c.encoding, c.data, got, c.want)
		}
	}
}

func TestFitSplitsNoCharacter(t *testing.T) {
	if got := string(UTF8.Fit([]byte("a€"), 3)); got != "a" {
		t.Errorf("got %q", got)
	}
}
