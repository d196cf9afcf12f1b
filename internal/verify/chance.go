package verify

import (
	_ "embed"
	"fmt"
	"math/rand/v2"

	"github.com/loopsim/loopsim/internal/js/web"
)

//go:embed chance.js
var chanceScript string

// sameChance returns a script that gives Chrome the model's date, and the Math.random of its top-level window.
func sameChance(seed uint64) string {
	const block = "{\n%s\nuseDate(%d);\nuseRandom(%dn);\n}"
	return fmt.Sprintf(block, chanceScript, web.Epoch.UnixMilli(), randomState(seed))
}

// randomState is the state that the engine's generator starts with in a page's first context.
func randomState(seed uint64) uint64 { return rand.NewPCG(seed, 0).Uint64()*0x9E3779B97F4A7C15 | 1 }
