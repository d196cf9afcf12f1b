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

// Join makes the loop a further one of the page whose first loop is given.
func (l *Loop) Join(first *Loop, id int) {
	l.ID = id
	l.Inspector = first.Inspector
	l.Noise = first.Noise
	l.gaps = first.notedGaps()
}

func (l *Loop) notedGaps() map[string]bool {
	if l.gaps == nil {
		l.gaps = map[string]bool{}
	}
	return l.gaps
}
