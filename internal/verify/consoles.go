package verify

import (
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/browser"
)

// searchLimit is how many lines are tried as the partner of one that has no equal.
const searchLimit = 200

// consoles pairs off the lines of the two. Their order is left free, since a race between a timer and a response
// decides it. If the page never rests, so is the count of a line that both keep printing.
func (c *comparison) consoles(model, chrome []browser.Line, variants []variant[[]browser.Line], isRestless bool) {
	unequal, left := c.pairEqual(model, chrome)
	var lone []browser.Line
	for _, i := range unequal {
		texts := partsOf(variants, func(lines []browser.Line) (string, bool) { return counterpart(model, i, lines) })
		partner := slices.IndexFunc(left[:min(len(left), searchLimit)], func(line browser.Line) bool {
			return line.Method == model[i].Method && c.isSameLine(model[i].Text, line, texts)
		})
		if partner < 0 {
			lone = append(lone, model[i])
			continue
		}
		copy(left[1:], left[:partner])
		left = left[1:]
	}
	if isRestless {
		ours, theirs := countShapes(model), countShapes(chrome)
		repeats := func(line browser.Line) bool { return min(ours[shape(line.Text)], theirs[shape(line.Text)]) > 1 }
		lone = slices.DeleteFunc(lone, repeats)
		left = slices.DeleteFunc(left, repeats)
	}
	if len(lone)+len(left) > 0 {
		c.first = &Difference{Place: "the console", Model: firstOf(lone), Chrome: firstOf(left)}
	}
}

// pairEqual returns the indexes of the model's lines that have no equal, and Chrome's lines that have none.
func (c *comparison) pairEqual(model, chrome []browser.Line) (unequal []int, left []browser.Line) {
	places := map[[2]string][]int{}
	for i, line := range chrome {
		key := [2]string{line.Method, line.Text}
		places[key] = append(places[key], i)
	}
	paired := make([]bool, len(chrome))
	last := -1
	for i, line := range model {
		key := [2]string{line.Method, line.Text}
		if len(places[key]) == 0 {
			unequal = append(unequal, i)
			continue
		}
		place := places[key][0]
		places[key] = places[key][1:]
		paired[place] = true
		if place < last && c.reordered == "" {
			c.reordered = line.Text
		}
		last = place
	}
	for i, line := range chrome {
		if !paired[i] {
			left = append(left, line)
		}
	}
	return unequal, left
}

// counterpart returns the line of a witness that stands for one of the model's, which may have moved a little.
func counterpart(model []browser.Line, i int, lines []browser.Line) (string, bool) {
	const reach = 8
	wanted := shape(model[i].Text)
	for distance := range reach {
		for _, at := range []int{i - distance, i + distance} {
			if at >= 0 && at < len(lines) && shape(lines[at].Text) == wanted {
				return lines[at].Text, true
			}
		}
	}
	if i < len(lines) {
		return lines[i].Text, true
	}
	return "", false
}

func (c *comparison) isSameLine(model string, chrome browser.Line, variants []variant[string]) bool {
	if chrome.Parts == nil {
		same := isExcused(model, chrome.Text, variants)
		if same {
			c.excused++
		}
		return same
	}
	varies := slices.ContainsFunc(variants, func(v variant[string]) bool { return v.part != model })
	return !slices.ContainsFunc(chrome.Parts, func(part string) bool {
		return !strings.Contains(model, part) && (!varies || !strings.ContainsAny(part, digits))
	})
}

func countShapes(lines []browser.Line) map[string]int {
	counts := map[string]int{}
	for _, line := range lines {
		counts[shape(line.Text)]++
	}
	return counts
}

func firstOf(lines []browser.Line) string {
	if len(lines) == 0 {
		return absent
	}
	return lines[0].Method + ": " + lines[0].Text
}
