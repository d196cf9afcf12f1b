package suite

import (
	"path/filepath"
	"testing"
)

func FuzzParse(f *testing.F) {
	f.Add(`{"page": "a", "devices": ["b", "c"], "budgets": ["work=+5%"], "journeys": {"d": {"input": ["1s click a"]}}}`)
	f.Add(`{"journeys": {"a": {"page": "b", "mocks": ["/c=d.json"], "flags": ["--cpu=2"], "inputFile": "e"}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		config, err := Parse(text)
		if err != nil {
			return
		}
		cases, _ := config.Cases()
		for _, c := range cases {
			if !filepath.IsLocal(c.Stem() + ".json") {
				t.Errorf("the files of %q leave their folder", c.Title())
			}
			c.Arguments(false)
			c.Paths()
		}
	})
}
