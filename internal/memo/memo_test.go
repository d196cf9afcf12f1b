package memo

import "testing"

func TestAValueIsWantedFromTheSecondMiss(t *testing.T) {
	var table Table[string, int]
	expect := func(value int, found, wanted bool) {
		t.Helper()
		if v, f, w := table.Get("a"); v != value || f != found || w != wanted {
			t.Fatalf("got %v, found %v, wanted %v", v, f, w)
		}
	}
	expect(0, false, false)
	expect(0, false, true)
	table.Put("a", 7, capacity/2)
	expect(7, true, false)
	table.Put("too large", 8, capacity+1)
	expect(7, true, false)
	table.Put("b", 9, capacity/2)
	expect(0, false, false)
}
