package eventloop

import "github.com/loopsim/loopsim/trace"

// Gap notes in the trace that the page met something that the model lacks. The name is short and
// stable. The same text is noted only once.
func (l *Loop) Gap(name, text string) {
	if noted := l.notedGaps(); !noted[text] {
		noted[text] = true
		l.Emit(l.Site(), trace.Gap{Name: name, Text: text})
	}
}

func (l *Loop) notedGaps() map[string]bool {
	if l.gaps == nil {
		l.gaps = map[string]bool{}
	}
	return l.gaps
}
