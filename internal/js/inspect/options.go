package inspect

import (
	"fmt"

	"github.com/rivo/uniseg"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/lazy"
)

// Options are those of util.inspect. The zero value has its defaults.
//
// https://nodejs.org/api/util.html#utilinspectobject-options
type Options struct {
	Depth           *int // for the arguments of a format
	MaxArrayLength  *int
	MaxStringLength *int
	BreakLength     *int
	Compact         *int // 0 stands for false
	Dense           bool // compact is true
	Colors          bool
	Sorted          bool
	Compare         func(a, b string) int // sorted is a function
	ShowHidden      bool
	Getters         string // "all", "get", "set" or none
	Separators      bool   // numericSeparator
	IgnoreCustom    bool   // customInspect is false

	// Custom, if set, calls an object's own method of inspection in place of the printer. It also gets the objects of
	// the platform that have no such method, and returns them as they are or gives something to print in their place.
	Custom func(o Options, method, object engine.Value, depth int) engine.Value
}

func orDefault(option *int, otherwise int) int {
	if option == nil {
		return otherwise
	}
	return max(*option, 0)
}

// MaxDepth returns how many levels below a value are shown.
func (o Options) MaxDepth() int {
	if o.Depth == nil {
		return DefaultDepth
	}
	return *o.Depth
}

// compactLevels returns how many levels an object may have inside it and still go on one line.
func (o Options) compactLevels() int { return orDefault(o.Compact, 3) }

func (o Options) maxItems() int  { return orDefault(o.MaxArrayLength, 100) }
func (o Options) maxString() int { return orDefault(o.MaxStringLength, 10_000) }
func (o Options) lineWidth() int { return orDefault(o.BreakLength, 80) }

// colours are the terminal's codes that start and end the style of each kind of value.
var colours = map[engine.Kind][2]int{
	engine.Number: {33, 39}, engine.BigInt: {33, 39}, engine.Boolean: {33, 39},
	engine.String: {32, 39}, engine.Symbol: {32, 39}, engine.Undefined: {90, 39}, engine.Null: {1, 22},
	engine.Date: {35, 39}, engine.RegExp: {31, 39}, engine.Function: {36, 39},
}

func (o Options) paint(kind engine.Kind, text string) string {
	codes, styled := colours[kind]
	if !o.Colors || !styled {
		return text
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[%dm", codes[0], text, codes[1])
}

var colourCode = lazy.Regexp("\x1b\\[\\d+m")

func (o Options) unpainted(text string) string {
	if !o.Colors {
		return text
	}
	return colourCode().ReplaceAllString(text, "")
}

// width returns the columns that a text takes in a terminal.
func (o Options) width(text string) int { return uniseg.StringWidth(o.unpainted(text)) }
