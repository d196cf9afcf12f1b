package tasksources

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/loopsim/loopsim/agent/core"
)

// added has the names that [NewSource] was given. Their sources count down from the greatest, away from this package's.
var added struct {
	sync.RWMutex
	names []string
}

// NewSource returns the task source of a name, which it defines if there is none. Every agent has a queue for it, of
// [Normal] priority. Equal names give equal sources, so it may be called again, and from any goroutine.
//
// The name appears in traces, and its first word in schedules. NewSource panics if that word has anything but ASCII
// letters, if the name is [core.HoldUp], or if a program defines over 200 sources. For more queues, see [Set.NewQueue].
func NewSource(name string) Source {
	const most = 200
	word, _, _ := strings.Cut(name, " ")
	isNoLetter := func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') }
	if word == "" || strings.ContainsFunc(word, isNoLetter) || name == core.HoldUp {
		panic(fmt.Sprintf("tasksources: %q must start with a word of letters, and not be %q", name, core.HoldUp))
	}
	added.Lock()
	defer added.Unlock()
	if source, ok := sourceNamed(name); ok {
		return source
	}
	if len(added.names) == most {
		panic(fmt.Sprintf("tasksources: %q is one more than %d new sources", name, most))
	}
	added.names = append(added.names, name)
	return Source(math.MaxUint8 - (len(added.names) - 1))
}

// sourceNamed needs the lock.
func sourceNamed(name string) (source Source, ok bool) {
	if i := slices.Index(sourceNames[:], name); i >= 0 {
		return Source(i), true
	}
	i := slices.Index(added.names, name)
	return Source(math.MaxUint8 - i), i >= 0
}

func (s Source) String() string {
	if s < sourceCount {
		return sourceNames[s]
	}
	added.RLock()
	defer added.RUnlock()
	if i := math.MaxUint8 - int(s); i < len(added.names) {
		return added.names[i]
	}
	return fmt.Sprint("source ", uint8(s))
}

// MarshalText returns the source's name.
func (s Source) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText finds the source of a name. It defines none.
func (s *Source) UnmarshalText(name []byte) error {
	added.RLock()
	defer added.RUnlock()
	source, ok := sourceNamed(string(name))
	if !ok {
		return fmt.Errorf("%q is no task source; those of a page are %s", name, strings.Join(sourceNames[:], ", "))
	}
	*s = source
	return nil
}
