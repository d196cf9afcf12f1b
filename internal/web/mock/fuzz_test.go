package mock

import "testing"

func FuzzRule(f *testing.F) {
	f.Add(`POST /a* [body: b]=c.json 302 20ms [Location: /d]`)
	f.Add(`wss://a/*=b.feed`)
	f.Fuzz(func(_ *testing.T, text string) {
		_, _ = Parse(text, func(string) ([]byte, error) { return []byte("wait"), nil })
	})
}

func FuzzFeed(f *testing.F) {
	f.Add("wait a\nrepeat 2\n  +1s send {\"b\": ${n}}\non c\n  data \"${message.d.0}\"\n2s close")
	f.Fuzz(func(_ *testing.T, text string) {
		_, _ = ParseFeed(text)
	})
}
