package parser

import (
	"slices"
	"strings"
)

// An input is the parser's source, with what scripts have written into it.
type input struct {
	read []byte // up to the insertion point
	rest string // after it
	done int    // where in read the last script that was reached ends
	cuts []span // the parts of read that need not be parsed again, in order
}

// A span is the bytes from one offset up to another.
type span struct{ from, to int }

func (in *input) size() int { return len(in.read) + len(in.rest) }

// moveTo puts the insertion point at an offset.
func (in *input) moveTo(offset int) {
	if ahead := offset - len(in.read); ahead >= 0 {
		in.read = append(in.read, in.rest[:ahead]...)
		in.rest = in.rest[ahead:]
		return
	}
	in.rest = string(in.read[offset:]) + in.rest
	in.read = in.read[:offset]
	in.cuts = slices.DeleteFunc(in.cuts, func(cut span) bool { return cut.to >= offset })
}

// abridged returns the source without its cuts, up to so many bytes after the insertion point.
func (in *input) abridged(ahead int) string {
	if len(in.read) == 0 {
		return in.rest[:ahead]
	}
	var text strings.Builder
	from := 0
	for _, cut := range in.cuts {
		text.Write(in.read[from:cut.from])
		from = cut.to
	}
	text.Write(in.read[from:])
	text.WriteString(in.rest[:ahead])
	return text.String()
}

// restore turns the offsets of tags in the abridged source into those in the whole.
func (in *input) restore(tags []startTag) {
	if len(in.cuts) == 0 {
		return
	}
	whole := func(offset int) int {
		for _, cut := range in.cuts {
			if offset < cut.from {
				break
			}
			offset += cut.to - cut.from
		}
		return offset
	}
	for i := range tags {
		tag := &tags[i]
		tag.offset = whole(tag.offset)
		if tag.end > 0 {
			tag.end = whole(tag.end-1) + 1
		}
		if tag.form != nil {
			tag.form = new(whole(*tag.form))
		}
	}
}

// cut adds to the cuts, and joins those that touch.
func (in *input) cut(more []span) {
	all := slices.Concat(in.cuts, more)
	slices.SortFunc(all, func(a, b span) int { return a.from - b.from })
	in.cuts = nil
	for _, s := range all {
		if last := len(in.cuts) - 1; last >= 0 && s.from <= in.cuts[last].to {
			in.cuts[last].to = max(in.cuts[last].to, s.to)
		} else {
			in.cuts = append(in.cuts, s)
		}
	}
}
