package font

import (
	"reflect"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// listCoverages mends a fault of the shaper in go-text/typesetting 0.3.5. Its filter of the glyphs that a lookup covers
// misses some of those that are given as ranges, so that pairs such as Inter's "AV" lose their kerning. Those that are
// listed one by one are safe. The library keeps coverages in private fields, hence the reflection.
//
// TestShaperStillMissesRanges fails once this is no longer needed.
func listCoverages(f *font.Font) {
	l := lister{room: maxListed}
	for _, lookup := range f.GSUB.Lookups {
		l.visit(reflect.ValueOf(lookup.Subtables))
	}
	for _, lookup := range f.GPOS.Lookups {
		l.visit(reflect.ValueOf(lookup.Subtables))
	}
}

// maxListed bounds the glyphs of all lists, since a range of a few bytes can stand for thousands.
const maxListed = 1 << 22

type lister struct{ room int }

// visit replaces the coverages in a value that can be set.
func (l *lister) visit(v reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Interface {
			for i := range v.Len() {
				l.visit(v.Index(i))
			}
		}
	case reflect.Struct:
		for i := range v.NumField() { // Fields is several times as slow
			field := v.Field(i)
			l.visit(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem())
		}
	case reflect.Interface:
		if ranges, isRanges := v.Interface().(tables.Coverage2); isRanges {
			v.Set(reflect.ValueOf(l.list(ranges)))
		} else if !v.IsNil() {
			held := reflect.New(v.Elem().Type()).Elem()
			held.Set(v.Elem())
			l.visit(held)
			v.Set(held)
		}
	default:
	}
}

func (l *lister) list(ranges tables.Coverage2) tables.Coverage {
	var listed tables.Coverage1
	for _, r := range ranges.Ranges {
		if l.room -= max(int(r.EndGlyphID)-int(r.StartGlyphID), 0) + 1; l.room < 0 {
			return ranges
		}
		for glyph := int(r.StartGlyphID); glyph <= int(r.EndGlyphID); glyph++ {
			listed.Glyphs = append(listed.Glyphs, tables.GlyphID(glyph))
		}
	}
	return listed
}
