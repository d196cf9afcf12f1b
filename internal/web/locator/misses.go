package locator

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/dom"
)

// Miss says that a search has found nothing, and what it found instead.
func (s *Search) Miss() string {
	if parts := s.chain.parts; s.reached < len(parts)-1 {
		return fmt.Sprintf("no element matches %q", Join(parts[:s.reached+1])) + s.Hints()
	}
	return "no element matches the selector" + s.Hints()
}

// Hints says how far a search that has found nothing got, and what came closest. Each hint follows a semicolon.
func (s *Search) Hints() (hints string) {
	if s.unlike != nil {
		return fmt.Sprintf("; %s does not meet %s", s.unlike.Describe(), s.chain.parts[s.reached])
	}
	if s.reached > 0 {
		hints = "; " + matching(Join(s.chain.parts[:s.reached]), s.count)
	}
	if s.stuck == nil {
		return hints
	}
	if frame := s.frameWithMatch(); frame != nil {
		return hints + fmt.Sprintf("; there is a match in the frame %s, which >> leads into", frame.Describe())
	}
	if nearest := s.stuck.nearest(s, s.Scopes); nearest != "" {
		hints += "; " + nearest
	}
	return hints
}

func (s *Search) frameWithMatch() (frame *dom.Node) {
	forEach(s.Scopes, func(e *dom.Node) {
		if content := s.page.Content(e); frame == nil && content != nil && len(s.stuck.in(s, content.Node)) > 0 {
			frame = e
		}
	})
	return frame
}

func matching(selector string, count int) string {
	if count == 1 {
		return selector + " matches 1 element"
	}
	return fmt.Sprintf("%s matches %d elements", selector, count)
}

func forEach(scopes []*dom.Node, visit func(*dom.Node)) {
	for _, scope := range scopes {
		for n := range scope.ShadowIncluding() {
			if n.IsElement() {
				visit(n)
			}
		}
	}
}

// nearestOf describes the text that is most like a pattern, of those that the elements in some scopes have.
func (p Pattern) nearestOf(engine string, scopes []*dom.Node, textsOf func(*dom.Node) []string) string {
	var best closest
	forEach(scopes, func(e *dom.Node) {
		for _, text := range textsOf(e) {
			text = Normalize(text)
			best.offer(Distance(p.text, text), engine+"="+Quote(text))
		}
	})
	return best.String()
}

// closest keeps the first of the nearest candidates, if any is near enough to be of help.
type closest struct {
	distance    float64
	description string
}

func (c *closest) offer(distance float64, description string) {
	if distance <= 0.5 && (c.description == "" || distance < c.distance) {
		*c = closest{distance, description}
	}
}

func (c *closest) String() string {
	if c.description == "" {
		return ""
	}
	return "the nearest is " + c.description
}

// shownLength is how many characters of a text are compared or shown.
const shownLength = 80

func shorten(text string) []rune { return []rune(fmt.Sprintf("%.*s", shownLength, text)) }

// Quote returns text for a message, cut short if it is long.
func Quote(text string) string {
	if short := string(shorten(text)); short != text {
		text = short + "..."
	}
	return strconv.Quote(text)
}

// Distance is the share of characters to edit between two texts, whatever their case. It is far less if one has the
// other in it.
func Distance(wanted, actual string) float64 {
	a := shorten(strings.ToLower(wanted))
	b := shorten(strings.ToLower(actual))
	if len(a) > len(b) {
		a, b = b, a
	}
	share := float64(edits(a, b)) / float64(max(len(b), 1))
	if len(a) > 2 && strings.Contains(string(b), string(a)) {
		return share / 4
	}
	return share
}

// edits counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func edits(a, b []rune) int {
	var table [shownLength + 1][shownLength + 1]uint8
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			switch {
			case i == 0 || j == 0:
				table[i][j] = uint8(i + j)
			case a[i-1] == b[j-1]:
				table[i][j] = table[i-1][j-1]
			default:
				table[i][j] = 1 + min(table[i-1][j], table[i][j-1], table[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					table[i][j] = min(table[i][j], 1+table[i-2][j-2])
				}
			}
		}
	}
	return int(table[len(a)][len(b)])
}
