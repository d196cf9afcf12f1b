package style

import (
	"slices"
	"sync/atomic"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/values"
	"github.com/loopsim/loopsim/internal/memo"
	"github.com/loopsim/loopsim/internal/selectors"
)

// readings are what has been made of a block's text. Its copies in a process's other runs share them, so each is
// kept with the text that it is of, and never changes.
type readings struct {
	declarations atomic.Pointer[declarationList]
	selectors    atomic.Pointer[selectorList]
}

type declarationList struct {
	text string
	all  Declarations
}

type selectorList struct {
	text string
	all  []ruleSelector // nil if one is not valid
}

// A ruleSelector is one selector of a list, taken apart.
type ruleSelector struct {
	text      string
	selector  *dom.ComplexSelector
	ancestors []selectors.Feature // that it needs
	pseudo    string              // the selector of the pseudo-element that it styles, if any
	part      *part
}

type sheetSource struct {
	text      string
	firstLine int
}

var parsedSheets memo.Table[sheetSource, []*block]

// readSheet is [parseSheet] for a text that other runs may have had. The blocks are the caller's to change.
func readSheet(text string, firstLine int) []*block {
	const bytesPerByte = 24 // once its selectors are parsed
	source := sheetSource{text, firstLine}
	blocks, found, wanted := parsedSheets.Get(source)
	if found {
		return copyBlocks(blocks)
	}
	blocks = parseSheet(text, firstLine)
	if wanted {
		parsedSheets.Put(source, copyBlocks(blocks), len(text)*bytesPerByte)
	}
	return blocks
}

// copyBlocks takes blocks that are as they were parsed.
func copyBlocks(blocks []*block) []*block {
	copies := slices.Clone(blocks)
	for i, b := range blocks {
		b.read() // so that there is something to share
		copies[i] = new(*b)
		copies[i].children = copyBlocks(b.children)
	}
	return copies
}

func (b *block) read() *readings {
	if b.readings == nil {
		b.readings = &readings{}
	}
	return b.readings
}

func (b *block) parsedDeclarations() Declarations {
	if b.parsed != nil {
		return b.parsed
	}
	list := b.read().declarations.Load()
	if list == nil || list.text != b.declarations {
		list = &declarationList{b.declarations, slices.Clip(ParseDeclarations(b.declarations))}
		b.readings.declarations.Store(list)
	}
	b.parsed = list.all
	return b.parsed
}

// parsedSelectors takes the block's selectors with those around it put in. Each change to any sheet asks again.
func (b *block) parsedSelectors(text string) []ruleSelector {
	if b.selectors == nil {
		b.selectors = b.read().selectors.Load()
	}
	if b.selectors == nil || b.selectors.text != text {
		b.selectors = &selectorList{text, parseSelectors(text)}
		// A search for relatives costs less the second time, so two rules must not be taken for one.
		if !slices.ContainsFunc(b.selectors.all, ruleSelector.looksAtRelatives) {
			b.readings.selectors.Store(b.selectors)
		}
	}
	return b.selectors.all
}

func parseSelectors(list string) (all []ruleSelector) {
	parsed := map[string]*dom.ComplexSelector{}
	for _, text := range values.Split(list, ',') {
		s := ruleSelector{text: text}
		text, s.pseudo = cutPseudoElement(text)
		text, s.part = cutPart(text)
		if parsed[text] == nil {
			one, err := dom.ParseSelector(text)
			if err != nil {
				return nil
			}
			parsed[text] = &one[0]
		}
		s.selector = parsed[text]
		s.ancestors = ancestorFeatures(s.selector.Outline())
		all = append(all, s)
	}
	return all
}

func (s ruleSelector) looksAtRelatives() bool {
	return usesHas(s.selector.Outline()) || s.part != nil && usesHas(s.part.state[0].Outline())
}

func usesHas(c selectors.Complex) bool {
	for _, compound := range c {
		for _, s := range compound.Simples {
			if s.Kind == selectors.Has || slices.ContainsFunc(s.Arguments, usesHas) {
				return true
			}
		}
	}
	return false
}
