package seed

import (
	"os"
	"testing"
)

func FuzzPlant(f *testing.F) {
	saved, err := os.ReadFile("testdata/playwright.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(saved)
	f.Add([]byte(`[{"name": "a", "value": "\ud800", "domain": ".b.example", "expires": 4e9}]`))
	f.Fuzz(func(t *testing.T, state []byte) {
		if first := planted(Seed{State: state}, page); first != planted(Seed{State: state}, page) {
			t.Errorf("a second planting differs from %q", first)
		}
	})
}
