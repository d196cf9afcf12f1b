package intl

import "testing"

func FuzzTag(f *testing.F) {
	f.Add(`zh-Hant-TW-u-ca-roc-nu-hanidec-x-a`)
	f.Add(`iw-DD-1996-t-en`)
	f.Fuzz(func(_ *testing.T, text string) {
		if tag, err := ParseTag(text); err == nil {
			_ = tag.Maximize().Minimize().String()
		}
	})
}
