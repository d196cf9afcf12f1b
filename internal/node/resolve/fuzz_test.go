package resolve

import "testing"

func FuzzManifest(f *testing.F) {
	f.Add(`{"name": "a", "type": "module", "exports": {".": [{"node": "./b.js"}, null], "./*": 1}, "name": 2}`)
	f.Fuzz(func(_ *testing.T, text string) {
		parseManifest("/a", text)
	})
}
