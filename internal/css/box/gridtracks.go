package box

import (
	"cmp"
	"math"
	"slices"

	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// A track is a row or a column of a grid.
type track struct {
	given        values.Track
	values.Track // with auto for a percentage of a size that is not known
	collapsed    bool

	base, limit       float64
	growable          bool // infinitely, though it has a limit by now
	planned, incurred float64

	placed bool
	at     float64
}

func (t track) isIntrinsic() bool { return t.Min.Keyword != 0 || t.Max.Keyword != 0 || t.Fits }

// A sizing says what the tracks fill: the content box, or as little or as much as the content needs.
type sizing uint8

const (
	definite sizing = iota
	minContent
	maxContent
)

func countShown(tracks []track) (count int) {
	for _, t := range tracks {
		if !t.collapsed {
			count++
		}
	}
	return count
}

// extent returns the size of some tracks with the gaps between them.
func (g *grid) extent(tracks []track, axis int) float64 {
	size := g.gap[axis] * float64(max(countShown(tracks)-1, 0))
	for _, t := range tracks {
		size += t.base
	}
	return size
}

// https://drafts.csswg.org/css-grid-2/#algo-init
func (g *grid) initializeTracks(axis int) {
	room := g.inner[axis]
	g.gap[axis] = g.gaps(g.inner)[axis]
	auto := values.Length{Keyword: keyword.Auto}
	for i := range g.tracks[axis] {
		t := &g.tracks[axis][i]
		*t = track{given: t.given, collapsed: t.collapsed, limit: math.Inf(1)}
		if !t.collapsed {
			t.Track = t.given
		}
		if t.Min.Relative && room == unknown {
			t.Min = auto
		}
		if t.Max.Relative && room == unknown && t.Fits {
			t.Max = values.Px(maxLength)
		} else if t.Max.Relative && room == unknown {
			t.Max = auto
		}
		t.Min = resolved(t.Min, room)
		t.Max = resolved(t.Max, room)
		t.base = t.Min.Of(0)
		if t.Max.Keyword == 0 && !t.Fits {
			t.limit = max(t.Max.Of(0), t.base)
		}
	}
}

func resolved(l values.Length, base float64) values.Length {
	if l.Keyword != 0 {
		return l
	}
	return values.Px(max(l.Of(base), 0))
}

// sizeTracks returns their extent. how counts only if the size of the content box is not known.
//
// https://drafts.csswg.org/css-grid-2/#algo-track-sizing
func (g *grid) sizeTracks(axis int, how sizing) float64 {
	if g.inner[axis] != unknown {
		how = definite
	}
	g.initializeTracks(axis)
	needs := g.needs(axis)
	g.resolveIntrinsicSizes(axis, needs)
	g.maximize(axis, how)
	g.expandFlexible(axis, needs, how)
	g.stretchAuto(axis)
	return g.extent(g.tracks[axis], axis)
}

// A need is what an item asks of the tracks that it spans, with its margins.
type need struct {
	tracks   []track
	flexible bool
	minimum  float64
	limits   // the min-content and the max-content contribution
}

// needs returns one for each span of tracks: the greatest of its items'.
func (g *grid) needs(axis int) (needs []need) {
	places := map[span]int{}
	for _, item := range g.items {
		n := need{tracks: g.spanned(item, axis)}
		if !slices.ContainsFunc(n.tracks, track.isIntrinsic) {
			continue
		}
		n.flexible = slices.ContainsFunc(n.tracks, func(t track) bool { return t.Flexible })
		var s sizer
		if axis == X {
			s = g.sizerOf(item, vector{unknown, g.areaSize(item, Y)})
			n.limits = s.contribution()
		} else {
			s = g.sizerOf(item, vector{g.areaSize(item, X), unknown})
			height := g.measureHeight(item).outerSize()[Y] + item.shim
			n.limits = limits{height, height}
			s.margin[Y][low] += item.shim
		}
		n.minimum = g.minimumContribution(&s, n, axis)
		if i, known := places[item.area[axis]]; known {
			needs[i].minimum = max(needs[i].minimum, n.minimum)
			needs[i].limits = limits{max(needs[i].least, n.least), max(needs[i].greatest, n.greatest)}
		} else {
			places[item.area[axis]] = len(needs)
			needs = append(needs, n)
		}
	}
	return needs
}

// https://drafts.csswg.org/css-grid-2/#min-size-auto
func (g *grid) minimumContribution(s *sizer, n need, axis int) float64 {
	size := s.Style.Size[axis]
	margin := s.margin.Along(axis)
	least := s.limits(axis, n.least-margin).least + margin
	hasAutoTrack := slices.ContainsFunc(n.tracks, func(t track) bool { return t.Min.IsAuto() })
	switch {
	case size.IsFixed() || isIntrinsic(size) && size.Keyword != keyword.FitContent:
		return n.least
	case !s.Style.MinSize[axis].IsAuto() || s.IsScrollContainer() || !hasAutoTrack || n.flexible && len(n.tracks) > 1:
		return least
	}
	fixed := g.gap[axis] * float64(len(n.tracks)-1)
	for _, t := range n.tracks {
		if t.Max.Keyword != 0 || t.Fits {
			return n.least
		}
		fixed += t.Max.Of(0)
	}
	return max(min(n.least, fixed), least)
}

// A step is one of the ways in which items make their tracks grow.
type step struct {
	growsLimit bool
	affects    func(*track) bool
	size       func(need) float64
	// prefers says which tracks grow on when all have reached their limits. Nil is all.
	prefers func(*track) bool
}

func hasIntrinsicMax(t *track) bool { return t.Max.Keyword != 0 && !t.Flexible || t.Fits }
func hasMaxContentMax(t *track) bool {
	return hasIntrinsicMax(t) && t.Max.Keyword != keyword.MinContent
}

// https://drafts.csswg.org/css-grid-2/#algo-content
func (g *grid) resolveIntrinsicSizes(axis int, needs []need) {
	minimum := func(n need) float64 { return n.minimum }
	least := func(n need) float64 { return n.least }
	greatest := func(n need) float64 { return n.greatest }
	steps := []step{
		{false, func(t *track) bool { return t.Min.Keyword != 0 }, minimum, hasIntrinsicMax},
		{false, func(t *track) bool { return isIntrinsic(t.Min) }, least, hasIntrinsicMax},
		{false, func(t *track) bool { return t.Min.Keyword == keyword.MaxContent }, greatest, hasMaxContentMax},
		{true, hasIntrinsicMax, least, nil},
		{true, hasMaxContentMax, greatest, nil},
	}
	// Items come by how many tracks they span, and all that span a flexible one come last.
	rank := func(n need) int {
		if n.flexible {
			return math.MaxInt32
		}
		return len(n.tracks)
	}
	slices.SortStableFunc(needs, func(a, b need) int { return rank(a) - rank(b) })
	for len(needs) > 0 {
		end := 1
		for end < len(needs) && rank(needs[end]) == rank(needs[0]) {
			end++
		}
		for i, s := range steps {
			g.grow(axis, needs[:end], s, i == len(steps)-2)
		}
		needs = needs[end:]
	}
	for i := range g.tracks[axis] {
		if t := &g.tracks[axis][i]; math.IsInf(t.limit, 1) || t.Flexible {
			t.limit = t.base
		}
	}
}

func (t *track) affected(s step) float64 {
	if s.growsLimit && !math.IsInf(t.limit, 1) {
		return t.limit
	}
	return t.base
}

// grow does one step for some items. With marks, a track that gets its first limit may outgrow that in the next step.
//
// https://drafts.csswg.org/css-grid-2/#extra-space
func (g *grid) grow(axis int, needs []need, s step, marks bool) {
	var touched []*track
	for _, n := range needs {
		space := s.size(n) - g.gap[axis]*float64(len(n.tracks)-1)
		var growing []*track
		for i := range n.tracks {
			t := &n.tracks[i]
			space -= t.affected(s)
			if s.affects(t) && t.Flexible == n.flexible {
				growing = append(growing, t)
			}
		}
		distributeSpace(growing, max(space, 0), s)
		touched = append(touched, growing...)
	}
	for _, t := range touched {
		size := t.affected(s) + t.planned
		t.planned = 0
		if s.growsLimit {
			t.growable = marks && (t.growable || math.IsInf(t.limit, 1))
			t.limit = size
		} else {
			t.base = size
			t.limit = max(t.limit, size)
		}
	}
}

func distributeSpace(tracks []*track, space float64, s step) {
	for _, t := range tracks {
		t.incurred = 0
	}
	fitting := func(t *track) float64 {
		if t.Fits && s.growsLimit {
			return t.Max.Of(0) - t.affected(s) - t.incurred
		}
		return math.Inf(1)
	}
	space = share(tracks, space, func(t *track) float64 {
		if s.growsLimit && t.growable {
			return fitting(t)
		}
		return min(t.limit-t.affected(s), fitting(t))
	})
	if space > 0 {
		isPassed := func(t *track) bool { return s.prefers != nil && !s.prefers(t) }
		preferred := slices.DeleteFunc(slices.Clone(tracks), isPassed)
		if len(preferred) == 0 {
			preferred = tracks
		}
		share(preferred, space, fitting)
	}
	for _, t := range tracks {
		t.planned = max(t.planned, t.incurred)
	}
}

// share adds to what tracks have incurred, equally or by their flex factors, as far as each has room.
// It returns what is left.
func share(tracks []*track, space float64, room func(*track) float64) float64 {
	var total float64
	for _, t := range tracks {
		total += t.Fr
	}
	weight := func(t *track) float64 { return t.Fr }
	if total == 0 {
		weight = func(*track) float64 { return 1 }
		total = float64(len(tracks))
	}
	slices.SortStableFunc(tracks, func(a, b *track) int { return cmp.Compare(room(a), room(b)) })
	for _, t := range tracks {
		if weight(t) > 0 {
			part := min(values.Snap(float64(space*min(weight(t)/total, 1))+1e-9), max(room(t), 0))
			t.incurred += part
			space -= part
			total -= weight(t)
		}
	}
	return space
}

// fill shares free space among the tracks that qualify, as far as each has room.
func (g *grid) fill(axis int, free float64, qualifies func(*track) bool, room func(*track) float64) {
	var tracks []*track
	for i := range g.tracks[axis] {
		if t := &g.tracks[axis][i]; !t.Flexible && qualifies(t) {
			t.incurred = 0
			tracks = append(tracks, t)
		}
	}
	share(tracks, max(free, 0), room)
	for _, t := range tracks {
		t.base += t.incurred
	}
}

// https://drafts.csswg.org/css-grid-2/#algo-grow-tracks
func (g *grid) maximize(axis int, how sizing) {
	free := g.inner[axis] - g.extent(g.tracks[axis], axis)
	if how == maxContent {
		free = maxLength * float64(len(g.tracks[axis]))
	}
	if how != minContent {
		g.fill(axis, free, func(*track) bool { return true }, func(t *track) float64 { return t.limit - t.base })
	}
}

// https://drafts.csswg.org/css-grid-2/#algo-flex-tracks
func (g *grid) expandFlexible(axis int, needs []need, how sizing) {
	tracks := g.tracks[axis]
	var fr float64
	switch how {
	case definite:
		fr = g.sizeOfFr(tracks, axis, g.inner[axis])
	case maxContent:
		for _, t := range tracks {
			if t.Flexible {
				fr = max(fr, t.base/max(t.Fr, 1))
			}
		}
		for _, n := range needs {
			if n.flexible {
				fr = max(fr, g.sizeOfFr(n.tracks, axis, n.greatest))
			}
		}
	case minContent:
	}
	var carried float64 // so that the tracks add up, though each is snapped
	for i, t := range tracks {
		exact := float64(fr*t.Fr) + carried
		if size := values.Snap(exact + 1e-9); t.Flexible && size >= t.base {
			tracks[i].base = size
			carried = exact - size
		}
	}
}

// https://drafts.csswg.org/css-grid-2/#algo-find-fr-size
func (g *grid) sizeOfFr(tracks []track, axis int, room float64) float64 {
	left := room - g.extent(tracks, axis)
	var flexible []track
	var factors float64
	for _, t := range tracks {
		if t.Fr > 0 {
			flexible = append(flexible, t)
			left += t.base
			factors += t.Fr
		}
	}
	// A track whose content needs more than its share is taken as fixed. The neediest go first.
	slices.SortStableFunc(flexible, func(a, b track) int { return cmp.Compare(b.base/b.Fr, a.base/a.Fr) })
	for _, t := range flexible {
		if fr := left / max(factors, 1); fr*t.Fr >= t.base {
			return fr
		}
		left -= t.base
		factors -= t.Fr
	}
	return 0
}

// https://drafts.csswg.org/css-grid-2/#algo-stretch
func (g *grid) stretchAuto(axis int) {
	if g.inner[axis] != unknown && g.Style.PlaceContent[axis].In(keyword.Normal, keyword.Stretch) {
		isAuto := func(t *track) bool { return t.Max.IsAuto() }
		g.fill(axis, g.inner[axis]-g.extent(g.tracks[axis], axis), isAuto, func(*track) float64 { return math.Inf(1) })
	}
}
