package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopsim/loopsim/internal/css/style"
)

// maxTracks bounds what repeat() can make, as in browsers.
const maxTracks = 10_000

// maxSpan bounds the columns that one item can add.
const maxSpan = 100

// A track is a column or a row.
type track struct {
	least, greatest float64 // unknown for one that depends on the content
	fraction        float64
	size, limit     float64
}

type gridItem struct {
	*box
	at, span [2]int
}

// parseTracks reads a template of lengths, fr, auto, minmax() and repeat().
func parseTracks(template string, room, gap float64) (tracks []track) {
	for _, part := range style.Split(template, ' ') {
		name, arguments := style.Function(part)
		switch pair := style.Split(arguments, ','); {
		case part == "none" || part[0] == '[' || len(tracks) > maxTracks:
		case name == "repeat" && len(pair) == 2 && !strings.Contains(pair[1], "repeat"):
			repeated := parseTracks(pair[1], room, gap)
			count, err := strconv.Atoi(pair[0])
			length := 0.0
			if err != nil {
				for _, t := range repeated {
					length += max(t.least, t.greatest, 1) + gap
				}
				count = int((room + gap) / max(length, 1))
			}
			tracks = append(tracks, slices.Repeat(repeated, max(min(count, maxTracks/max(len(repeated), 1)), 1))...)
		case name == "minmax" && len(pair) == 2:
			t := parseTrack(pair[1], room)
			t.least = parseTrack(pair[0], room).least
			tracks = append(tracks, t)
		default:
			tracks = append(tracks, parseTrack(part, room))
		}
	}
	return tracks
}

func parseTrack(size string, room float64) track {
	t := track{least: unknown, greatest: unknown}
	if fraction, ok := strings.CutSuffix(size, "fr"); ok {
		t.fraction = style.Evaluate(fraction, 0)
	} else if strings.ContainsAny(size, "0123456789") && (room != unknown || !strings.Contains(size, "%")) {
		t.least = snap(style.Evaluate(size, room))
		t.greatest = t.least
	}
	return t
}

// placeItems fills the rows in order. An item may name its columns, or span several.
//
// https://drafts.csswg.org/css-grid-1/#auto-placement-algo
func (b *box) placeItems(explicit int) (items []gridItem, columns, rows int) {
	var cursor [2]int
	children := b.inFlow()
	columns = max(explicit, 1)
	for _, child := range children {
		column, span := child.columnsWanted(explicit)
		columns = max(columns, max(column, 0)+span)
	}
	for _, child := range children {
		column, span := child.columnsWanted(explicit)
		if column >= 0 && column < cursor[horizontal] || column < 0 && cursor[horizontal]+span > columns {
			cursor = [2]int{0, cursor[vertical] + 1}
		}
		cursor[horizontal] = max(cursor[horizontal], column)
		items = append(items, gridItem{child, cursor, [2]int{span, 1}})
		rows = cursor[vertical] + 1
		cursor[horizontal] += span
	}
	return items, columns, rows
}

// columnsWanted reads grid-column. The column is -1 if it is not named.
func (b *box) columnsWanted(columns int) (column, span int) {
	column = -1
	span = 1
	if b.isText() {
		return column, span
	}
	for _, part := range style.Split(b.style.Get(style.GridColumn).Text, '/') {
		count, spans := strings.CutPrefix(part, "span ")
		n, err := strconv.Atoi(count)
		if n < 0 {
			n += columns + 2
		}
		switch {
		case err != nil:
		case spans:
			span = n
		case column < 0:
			column = min(max(n-1, 0), maxSpan)
		default:
			span = n - 1 - column
		}
	}
	return column, max(min(span, maxSpan), 1)
}

// An itemSizer returns the sizes that an item asks for.
type itemSizer func(gridItem) (least, greatest float64)

// contentAlignment is the property that aligns the tracks of each axis.
var contentAlignment = [2]style.Property{horizontal: style.JustifyContent, vertical: style.AlignContent}

// alignTracks moves the [offsets] of tracks to their places in room, and returns the gap that is then between them.
//
// https://drafts.csswg.org/css-grid-1/#grid-align
func (b *box) alignTracks(at []float64, axis int, room, gap float64) float64 {
	count := len(at) - 1
	if room == unknown || count == 0 {
		return gap
	}
	start, between := distribute(b.style.Get(contentAlignment[axis]).Text, room-at[count]+gap, count)
	for i := range at {
		at[i] += start + float64(float64(i)*between)
	}
	return gap + between
}

// sizeTracks shares room, which may be unknown, among the tracks of an axis.
//
// https://drafts.csswg.org/css-grid-1/#algo-track-sizing
func (b *box) sizeTracks(tracks []track, axis int, items []gridItem, room, gap float64, need itemSizer) {
	for i := range tracks {
		t := &tracks[i]
		t.size = max(t.least, 0)
		t.limit = max(t.greatest, t.size)
	}
	for _, item := range items {
		if t := &tracks[item.at[axis]]; item.span[axis] == 1 && (t.least == unknown || t.greatest == unknown) {
			least, greatest := need(item)
			if t.least == unknown {
				t.size = max(t.size, least)
			}
			t.limit = max(t.limit, t.size)
			if t.greatest == unknown {
				t.limit = max(t.limit, greatest)
			}
		}
	}
	for _, item := range items {
		if item.span[axis] > 1 {
			least, greatest := need(item)
			spanned := tracks[item.at[axis]:][:item.span[axis]]
			zeroIfFlexible := room != 0 && item.preferred(axis, unconstrained) == unknown
			spread(spanned, gap, least, greatest, zeroIfFlexible)
		}
	}
	free := func() float64 {
		if room == unknown {
			return math.Inf(1)
		}
		return room - offsets(tracks, gap)[len(tracks)] + gap
	}
	// Grow the tracks equally towards their limits.
	grow := func(wants func(track) float64) {
		for range tracks {
			growing := 0.0
			for _, t := range tracks {
				growing += min(math.Ceil(max(wants(t), 0)), 1)
			}
			share := free() / growing
			for i := 0; i < len(tracks) && growing > 0 && share > 0; i++ {
				tracks[i].size += max(min(share, wants(tracks[i])), 0)
			}
			if growing == 0 || free() < 1.0/64 {
				return
			}
		}
	}
	grow(func(t track) float64 {
		if t.fraction != 0 {
			return 0
		}
		return t.limit - t.size
	})
	expandFractions(tracks, free())
	if room != unknown && b.is(contentAlignment[axis], "normal", "stretch") {
		grow(func(t track) float64 {
			if t.fraction != 0 || t.greatest != unknown {
				return 0
			}
			return room
		})
	}
}

// https://drafts.csswg.org/css-grid-1/#algo-flex-tracks
func expandFractions(tracks []track, free float64) {
	var unit float64
	if math.IsInf(free, 1) {
		for _, t := range tracks {
			if t.fraction > 0 {
				unit = max(unit, t.limit/max(t.fraction, 1))
			}
		}
	} else {
		// A track that needs more than its share keeps what it needs, and the others share the rest.
		for previous := math.Inf(1); ; previous = unit {
			room := free
			fractions := 0.0
			for _, t := range tracks {
				if t.fraction > 0 && t.size <= t.fraction*previous {
					room += t.size
					fractions += t.fraction
				}
			}
			unit = room / max(fractions, 1)
			if unit >= previous {
				unit = previous
				break
			}
		}
	}
	for i, t := range tracks {
		tracks[i].size = max(t.size, snap(t.fraction*unit))
	}
}

// offsets returns where each track starts, and where one more would.
func offsets(tracks []track, gap float64) []float64 {
	at := make([]float64, len(tracks)+1)
	for i, t := range tracks {
		at[i+1] = at[i] + t.size + gap
	}
	return at
}

// gridColumns sizes the columns for a width. If that depends on them, it is 0 or unknown, and intrinsic is set.
func (b *box) gridColumns(width, gap float64, intrinsic bool) (items []gridItem, at []float64, rows int) {
	template := b.style.Get(style.GridTemplateColumns).Text
	columns := parseTracks(template, width, gap)
	if intrinsic {
		columns = b.intrinsicColumns(template, gap)
	}
	items, count, rows := b.placeItems(len(columns))
	columns = append(columns, slices.Repeat([]track{parseTrack("auto", 0)}, count-len(columns))...)
	if strings.Contains(template, "auto-fit") && len(style.Split(template, ' ')) == 1 {
		columns = columns[:columnsUsed(items)]
	}
	b.sizeTracks(columns, horizontal, items, width, gap, func(item gridItem) (float64, float64) {
		least, greatest := item.contribution()
		defer item.edgesWithoutContainer()()
		if intrinsic && width == 0 {
			return least, greatest // the grid's own min-content width is asked for
		}
		return item.minimum(horizontal, least), greatest
	})
	return items, offsets(columns, gap), rows
}

// columnsUsed returns how many columns auto-fit keeps.
//
// NOT MODELLED: the collapse of an empty column before one that is in use, or beside tracks that are not repeated.
func columnsUsed(items []gridItem) int {
	used := 1
	for _, item := range items {
		used = max(used, item.at[horizontal]+item.span[horizontal])
	}
	return used
}

// intrinsicColumns repeats columns up to the grid's max-width, or else until they fill its min-width.
//
// https://drafts.csswg.org/css-grid-1/#auto-repeat
func (b *box) intrinsicColumns(template string, gap float64) []track {
	columns := parseTracks(template, unknown, gap)
	if !strings.Contains(template, "auto-fi") || len(columns) == 0 {
		return columns
	}
	defer b.edgesWithoutContainer()()
	least, greatest := b.limits(horizontal, unconstrained)
	room := greatest
	if math.IsInf(greatest, 1) {
		room = least + max(columns[0].least, columns[0].greatest) + gap - 1.0/64
	}
	return parseTracks(template, max(room-b.frame().total()[horizontal], 0), gap)
}

// minimum returns the least that an item lets its tracks be, given what its content asks for.
//
// https://drafts.csswg.org/css-grid-1/#minimum-contribution
func (b *box) minimum(axis int, content float64) float64 {
	if b.isText() || b.preferred(axis, unconstrained) != unknown ||
		b.is(style.MinWidth+style.Property(axis), "auto") && !b.clips() {
		return content
	}
	least, _ := b.limits(axis, unconstrained)
	return least + b.margin.total()[axis]
}

// spread gives the tracks that depend on their content what a spanning item needs beyond them.
// An item with no size of its own sets no minimum for flexible tracks.
//
// https://drafts.csswg.org/css-grid-1/#extra-space
func spread(tracks []track, gap, least, greatest float64, zeroIfFlexible bool) {
	// Flexible tracks take it all, by their fractions.
	flexible := slices.ContainsFunc(tracks, func(t track) bool { return t.fraction > 0 })
	weight := func(t track) float64 {
		if flexible || t.least != unknown {
			return t.fraction
		}
		return 1
	}
	var total float64
	least += gap
	greatest += gap
	for _, t := range tracks {
		least = least - t.size - gap
		greatest = greatest - t.limit - gap
		total += weight(t)
	}
	for i := 0; i < len(tracks) && total > 0; i++ {
		t := &tracks[i]
		share := weight(tracks[i]) / total
		if t.least == unknown && (!flexible || !zeroIfFlexible) {
			t.size += float64(max(least, 0) * share)
		}
		t.limit = max(t.limit+float64(max(greatest, 0)*share), t.size)
	}
}

func (b *box) gridWidths() (least, greatest float64) {
	gap := b.length(style.ColumnGap, 0, 0)
	_, narrow, _ := b.gridColumns(0, gap, true)
	_, wide, _ := b.gridColumns(unknown, gap, true)
	return narrow[len(narrow)-1] - gap, wide[len(wide)-1] - gap
}

// layoutGrid returns the height of the content.
func (b *box) layoutGrid(inner vector) float64 {
	gap := b.gaps(inner)
	items, columns, rowCount := b.gridColumns(inner[horizontal], gap[horizontal], false)
	gap[horizontal] = b.alignTracks(columns, horizontal, inner[horizontal], gap[horizontal])
	rows := parseTracks(b.style.Get(style.GridTemplateRows).Text, inner[vertical], gap[vertical])
	implicit := parseTrack("auto", 0)
	if given := parseTracks(b.style.Get(style.GridAutoRows).Text, inner[vertical], gap[vertical]); len(given) > 0 {
		implicit = given[0]
	}
	rows = append(rows, slices.Repeat([]track{implicit}, max(rowCount-len(rows), 0))...)

	alignment := func(item gridItem, axis int) string {
		if axis == horizontal {
			return b.style.Get(style.JustifyItems).Text
		}
		return b.alignmentOf(item.box)
	}
	constraintFor := func(item gridItem, height float64) constraint {
		first := item.at[horizontal]
		c := constraint{
			container: vector{columns[first+item.span[horizontal]] - columns[first] - gap[horizontal], height},
			size:      unconstrained,
			fit:       true,
		}
		item.resolveEdges(c.container[horizontal])
		_, replaced := item.naturalSize()
		for axis, room := range c.container {
			start, end := item.autoMargins(axis)
			keyword := alignment(item, axis)
			if room != unknown && start+end == 0 && item.is(style.Width+style.Property(axis), "auto") &&
				(keyword == "stretch" || keyword == "normal" && (!replaced || item.ratio() == 0)) {
				c.size[axis] = item.clamp(axis, room-item.margin.total()[axis], c.container)
			}
		}
		return c
	}
	b.sizeTracks(rows, vertical, items, inner[vertical], gap[vertical], func(item gridItem) (float64, float64) {
		height := item.measure(constraintFor(item, unknown))[vertical] + item.margin.total()[vertical]
		return item.minimum(vertical, height), height
	})
	tops := offsets(rows, gap[vertical])
	height := max(tops[len(rows)]-gap[vertical], 0)
	b.alignTracks(tops, vertical, inner[vertical], gap[vertical])
	for _, item := range items {
		c := constraintFor(item, rows[item.at[vertical]].size)
		item.layout(c)
		at := vector{columns[item.at[horizontal]], tops[item.at[vertical]]}
		for axis := range 2 {
			at[axis] += item.margin.start[axis] + item.alignWithin(axis, alignment(item, axis), c.container[axis])
		}
		b.place(item.box, at)
	}
	return height
}
