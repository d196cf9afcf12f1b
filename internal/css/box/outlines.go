package box

import (
	"math"
	"slices"
	"strings"

	"github.com/loopsim/loopsim/internal/css/geom"
	"github.com/loopsim/loopsim/internal/css/keyword"
	"github.com/loopsim/loopsim/internal/css/values"
)

// radiusProperties are by the side along X, and then by that along Y.
var radiusProperties = [2][2]string{
	{"border-top-left-radius", "border-bottom-left-radius"},
	{"border-top-right-radius", "border-bottom-right-radius"},
}

// radii returns those of the border box's corners, all scaled down if any two would overlap.
//
// https://drafts.csswg.org/css-backgrounds-3/#corner-overlap
func (b *Box) radii() (radii [2][2]vector) {
	size := b.BorderBox().Size()
	for x, names := range radiusProperties {
		for y, name := range names {
			if text, isSet := b.Style.Own(name); isSet && text != "" {
				parts := values.Split(text, ' ')
				radii[x][y] = vector{values.Evaluate(parts[0], size[X]), values.Evaluate(parts[len(parts)-1], size[Y])}
			}
		}
	}
	scale := 1.0
	for side := range 2 {
		sums := vector{radii[low][side][X] + radii[high][side][X], radii[side][low][Y] + radii[side][high][Y]}
		for axis, sum := range sums {
			if sum > size[axis] {
				scale = min(scale, size[axis]/sum)
			}
		}
	}
	for x := range radii {
		for y, r := range radii[x] {
			radii[x][y] = vector{float64(r[X] * scale), float64(r[Y] * scale)}
		}
	}
	return radii
}

// roundsOff reports whether a corner of the border box, less an inset, cuts off a point.
func (b *Box) roundsOff(point vector, inset edges) bool {
	area := b.BorderBox().Inset(inset)
	// Chromium looks for a hit anywhere in the pixel that starts at the point.
	toSide := [2]vector{point.Plus(vector{1, 1}).Minus(area.Low()), area.High().Minus(point)}
	for x, column := range b.radii() {
		for y, outer := range column {
			radius := outer.Minus(vector{inset[X][x], inset[Y][y]})
			fromCentre := radius.Minus(vector{toSide[x][X], toSide[y][Y]})
			if min(radius[X], radius[Y], fromCentre[X], fromCentre[Y]) > 0 && !inEllipse(fromCentre, radius) {
				return true
			}
		}
	}
	return false
}

// roundsOffContent reports whether the corners of a box that clips hide its content at a point.
//
// https://drafts.csswg.org/css-backgrounds-3/#corner-clipping
func (b *Box) roundsOffContent(point vector) bool {
	_, border, _ := b.Edges()
	isOneAxis := (b.Overflow(X) == keyword.Visible) != (b.Overflow(Y) == keyword.Visible)
	return !isOneAxis && b.roundsOff(point, border)
}

func inEllipse(fromCentre, radius vector) bool {
	x := fromCentre[X] / radius[X]
	y := fromCentre[Y] / radius[Y]
	return float64(x*x)+float64(y*y) <= 1
}

// ClippedAt reports whether the clip-path of the box, or of one around it, hides a point of the viewport. If none does,
// doubt is a box whose path is not modelled, or nil.
//
// https://drafts.csswg.org/css-masking-1/#the-clip-path
func (b *Box) ClippedAt(point geom.Vector) (clipped bool, doubt *Box) {
	for ; b.parent != nil; b = b.parent {
		if b.IsText() || b.Style.ClipPath == "none" {
			continue
		}
		inside, known := inShape(string(b.Style.ClipPath), b.BorderBox().Size(), b.ToViewport().Inverse().Apply(point))
		if !known || b.IsInline() {
			doubt = b
		} else if !inside {
			return true, nil
		}
		if b.topLayerRank() >= 0 {
			break
		}
	}
	return false, doubt
}

// inShape reports whether a point is in a basic shape, in a box of a size.
//
// https://drafts.csswg.org/css-shapes-1/#basic-shape-functions
func inShape(shape string, size, point vector) (inside, known bool) {
	function, arguments := values.Function(shape)
	words := values.Split(arguments, ' ')
	if len(words) == 0 || len(values.Split(shape, ' ')) > 1 || slices.Contains(words, "round") {
		return false, false
	}
	switch function {
	case "inset":
		for len(words) < 4 {
			words = append(words, words[max(len(words)-2, 0)])
		}
		start := vector{values.Evaluate(words[3], size[X]), values.Evaluate(words[0], size[Y])}
		end := vector{values.Evaluate(words[1], size[X]), values.Evaluate(words[2], size[Y])}
		return geom.Between(start, size.Minus(end)).Contains(point), true
	case "circle":
		diagonal := math.Sqrt((float64(size[X]*size[X]) + float64(size[Y]*size[Y])) / 2)
		radius, isLength := values.Calculate(words[0], diagonal)
		position := words[min(2, len(words)):]
		centre := geom.ParseOrigin(strings.Join(position, " "), size)
		return inEllipse(point.Minus(centre), vector{radius, radius}), isLength && len(position) <= 2
	case "polygon":
		return inPolygon(values.Split(arguments, ','), size, point)
	}
	return false, false
}

// inPolygon counts how often the sides wind round the point.
func inPolygon(vertices []string, size, point vector) (inside, known bool) {
	rule := vertices[0]
	if rule == "evenodd" || rule == "nonzero" {
		vertices = vertices[1:]
	}
	winding := 0
	for i, vertex := range vertices {
		from := geom.ParseOrigin(vertex, size).Minus(point)
		to := geom.ParseOrigin(vertices[(i+1)%len(vertices)], size).Minus(point)
		turn := float64(from[X]*to[Y]) - float64(to[X]*from[Y])
		if from[Y] <= 0 && to[Y] > 0 && turn > 0 {
			winding++
		} else if from[Y] > 0 && to[Y] <= 0 && turn < 0 {
			winding--
		}
	}
	if rule == "evenodd" {
		winding %= 2
	}
	return winding != 0, true
}
