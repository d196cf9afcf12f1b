package cost_test

import (
	"fmt"

	"github.com/loopsim/loopsim/agent/cost"
)

func ExampleMeter() {
	prices := cost.Prices{cost.LayoutBox: 1_500_000} // picoseconds
	phone := cost.Meter{Prices: prices.Scaled(4)}
	fmt.Println(phone.Add(cost.LayoutBox, 1000))
	// Output: 6ms
}
