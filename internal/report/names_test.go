package report

import (
	"strings"
	"testing"
)

func TestNamesAreReadFromTheOriginalSource(t *testing.T) {
	// The function starts at the ^.
	for line, want := range map[string]string{
		"^function OrderRow({ order }) {":                     "OrderRow",
		"export default async function* ^émit(a) {":           "émit",
		"const Cell = ^({ children }) => <b>{children}</b>;":  "Cell",
		"const List: FC<Props> = ^({":                         "List",
		"let 𝒳 = 1, twice = async ^x => 2 * x":                "twice",
		"  { onClick: ^function () {} }":                      "onClick",
		"  static async ^load(url: string): Promise<Page> {":  "load",
		"const total = orders.reduce(^(sum, order) => {":      "",
		"function outer() { return list.map(^(x) => x.id); }": "",
	} {
		before, after, _ := strings.Cut(line, "^")
		column := 1 + len([]rune(before)) + strings.Count(before, "𝒳")
		if got := nameAt(before+after, column); got != want {
			t.Errorf("%s has the name %q, want %q", line, got, want)
		}
	}
}
