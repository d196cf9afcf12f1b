package formdata

import "testing"

func FuzzParts(f *testing.F) {
	f.Add("--b\r\nContent-Disposition: form-data; name=\"a\"; filename=\"c\"\r\n\r\nd\r\n--b--\r\n")
	f.Fuzz(func(_ *testing.T, text string) {
		_, _ = decodeParts([]byte(text), []byte("\r\n--b"), 0)
	})
}
