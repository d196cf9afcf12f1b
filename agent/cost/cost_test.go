package cost_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/tasksources"
)

func ExamplePrices_Set() {
	prices := cost.Default()
	if err := prices.Set("task", 250_000); err != nil {
		fmt.Println(err)
	}
	a := agent.New(agent.Options{Prices: prices})
	a.QueueTask(tasksources.Networking, "empty", func() {})
	_ = a.Run()
	fmt.Println(a.Now())
	// Output: 250µs
}

func TestEveryPriceCanBeSetByItsName(t *testing.T) {
	var copied cost.Prices
	for kind, nanoseconds := range cost.Default().All() {
		if err := copied.Set(kind, nanoseconds); err != nil || kind == "" {
			t.Errorf("%q: %v", kind, err)
		}
	}
	if copied != cost.Default() {
		t.Error("the copy differs")
	}
}

func TestWrongPricesAreRefused(t *testing.T) {
	var prices cost.Prices
	for kind, nanoseconds := range map[string]float64{"tusk": 1, "task": -1, "style": math.NaN(), "frame": 2e9} {
		if prices.Set(kind, nanoseconds) == nil {
			t.Errorf("%s took %v", kind, nanoseconds)
		}
	}
}
