package values

import (
	"strings"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/lazy"
)

// MaxTracks is how many tracks a grid can have on each side of its first line.
const MaxTracks = 10000

// A Track is the sizing functions of a row or a column.
//
// https://drafts.csswg.org/css-grid-2/#track-sizing
type Track struct {
	Min, Max Length
	// Flexible is set if the greatest size is so many fr, rather than Max.
	Flexible bool
	Fr       float64
	// Fits is set for fit-content(), whose argument is Max.
	Fits bool
}

// A TrackList is tracks with the names of the lines around them, of which there is one more.
type TrackList struct {
	Tracks []Track
	Names  [][]string
}

// Append adds another list, whose first line is this one's last.
func (l *TrackList) Append(other TrackList) {
	for i, track := range other.Tracks {
		l.name(other.Names[i])
		if len(l.Tracks) < MaxTracks {
			l.Tracks = append(l.Tracks, track)
		}
	}
	if len(other.Names) > 0 {
		l.name(other.Names[len(other.Tracks)])
	}
}

// name gives the last line more names.
func (l *TrackList) name(names []string) {
	for len(l.Names) <= len(l.Tracks) {
		l.Names = append(l.Names, nil)
	}
	l.Names[len(l.Tracks)] = append(l.Names[len(l.Tracks)], names...)
}

// Tracks are the value of a property such as grid-template-rows.
type Tracks struct {
	// Repeated stands between the others as often as it fits.
	Before, Repeated, After TrackList
	// Collapses is set for auto-fit, under which empty repetitions take no room.
	Collapses bool
}

// Parse sets the tracks. It fails for subgrid.
func (t *Tracks) Parse(text string) bool {
	*t = Tracks{}
	list := &t.Before
	for _, part := range Split(text, ' ') {
		name, arguments := Function(part)
		count, pattern, _ := strings.Cut(arguments, ",")
		switch count = strings.TrimSpace(count); {
		case part == "none":
		case name != "repeat":
			if !list.parse(part) {
				return false
			}
		case strings.HasPrefix(count, "auto-"):
			t.Repeated.parse(pattern)
			t.Collapses = count == "auto-fit"
			list = &t.After
		default:
			var once TrackList
			once.parse(pattern)
			for range min(int(Evaluate(count, 0)), MaxTracks/max(len(once.Tracks), 1)) {
				list.Append(once)
			}
		}
	}
	return true
}

func (l *TrackList) parse(text string) bool {
	for _, part := range Split(text, ' ') {
		if names, isLine := strings.CutPrefix(part, "["); isLine {
			l.name(strings.Fields(strings.TrimSuffix(names, "]")))
			continue
		}
		var track Track
		if !track.parse(part) {
			return false
		}
		l.Append(TrackList{[]Track{track}, make([][]string, 2)})
	}
	return true
}

func (t *Track) parse(text string) bool {
	name, arguments := Function(text)
	least := text
	greatest := text
	if limits := Split(arguments, ','); name == "minmax" && len(limits) == 2 {
		least = limits[0]
		greatest = limits[1]
	} else if name == "fit-content" {
		least = "auto"
		greatest = strings.TrimSpace(arguments)
		t.Fits = true
	}
	if factor, flexible := strings.CutSuffix(greatest, "fr"); flexible {
		t.Flexible = true
		t.Fr = Evaluate(factor, 0)
		greatest = "auto"
	}
	if strings.HasSuffix(least, "fr") {
		least = "auto"
	}
	return t.Min.Parse(least) && t.Max.Parse(greatest) && t.Min.Keyword != keyword.Subgrid
}

// Areas are the value of grid-template-areas.
type Areas struct {
	Count [2]int               // of columns and rows
	Lines map[string][2][2]int // by name and axis, the first and the last line
}

var emptyCell = lazy.Regexp(`\.+`)

// AreaCells returns the names in each row of grid-template-areas, with "." for an empty cell.
func AreaCells(text string) (rows [][]string) {
	for _, row := range Split(text, ' ') {
		if isString(row) {
			rows = append(rows, strings.Fields(emptyCell().ReplaceAllString(Unquote(row), " . ")))
		}
	}
	return rows
}

// Parse sets the areas. It fails unless the rows and each area make a rectangle.
func (a *Areas) Parse(text string) bool {
	*a = Areas{Lines: map[string][2][2]int{}}
	cells := map[string]int{}
	for y, row := range AreaCells(text) {
		hasTrash := strings.ContainsAny(strings.Join(row, ""), "!#$%&()*+,/:;<=>?@[]^{|}~")
		if len(row) == 0 || hasTrash || y > 0 && len(row) != a.Count[0] {
			return false
		}
		a.Count = [2]int{len(row), y + 1}
		for x, name := range row {
			lines, begun := a.Lines[name]
			if !begun {
				lines = [2][2]int{{x, x}, {y, y}}
			}
			a.Lines[name] = [2][2]int{{min(lines[0][0], x), max(lines[0][1], x+1)}, {lines[1][0], y + 1}}
			cells[name]++
		}
	}
	delete(a.Lines, ".")
	for name, lines := range a.Lines {
		if cells[name] != (lines[0][1]-lines[0][0])*(lines[1][1]-lines[1][0]) {
			return false
		}
	}
	return true
}

// A GridLine is the value of a property such as grid-row-start. The zero value is auto.
//
// https://drafts.csswg.org/css-grid-2/#line-placement
type GridLine struct {
	Span  bool
	Count int // 0 if none is given
	Name  string
}

// Parse sets the line.
func (l *GridLine) Parse(text string) bool {
	*l = GridLine{}
	for _, word := range Split(text, ' ') {
		switch count, isNumber := Calculate(word, 0); {
		case isNumber:
			l.Count = int(max(min(count, MaxTracks), -MaxTracks))
		case strings.EqualFold(word, "span"):
			l.Span = true
		case !strings.EqualFold(word, "auto"):
			l.Name = word
		}
	}
	return true
}
