package absence

import (
	"slices"

	"github.com/loopsim/loopsim/agent/core"
	"github.com/loopsim/loopsim/agent/network"
	"github.com/loopsim/loopsim/internal/eventloop"
)

const (
	// maxJournal bounds a journal, in bytes.
	maxJournal = 128 << 20
	entrySize  = 128
)

// A Journal keeps the answers that a program's callbacks gave a page, since a trial must not call them again.
type Journal struct {
	choices    []choice
	exchanges  map[string][]*exchange // by method and URL
	size       int
	incomplete bool
}

type choice struct {
	kind            core.ChoiceKind
	answer, options int
}

// An exchange is a response, which is nil if the program passed, with what followed it.
type exchange struct {
	response *network.Response
	next     []following
	replies  [][]network.Message
}

type following struct {
	message network.Message
	ok      bool
}

// Abandon says that the run has had an influence that cannot be repeated.
func (j *Journal) Abandon() { *j = Journal{incomplete: true} }

// Admit reports whether there is room for an entry with data of some size.
func (j *Journal) Admit(size int) bool {
	j.size += entrySize + size
	if j.size > maxJournal {
		j.Abandon()
	}
	return !j.incomplete
}

// Chooser returns one that answers as the given one does, and keeps its answers.
func (j *Journal) Chooser(chooser core.Chooser) core.Chooser { return keptChooser{j, chooser} }

type keptChooser struct {
	journal *Journal
	chooser core.Chooser
}

func (k keptChooser) Choose(c core.Choice) int {
	answer := k.chooser.Choose(c)
	if k.journal.Admit(0) {
		k.journal.choices = append(k.journal.choices, choice{c.Kind, answer, len(c.Candidates)})
	}
	return answer
}

// Ran implements [eventloop.Watcher], for the explorer's sake.
func (k keptChooser) Ran(task eventloop.Ran) {
	if watcher, ok := k.chooser.(eventloop.Watcher); ok {
		watcher.Ran(task)
	}
}

// Intercept returns a function that answers as the given one does, and keeps its answers.
func (j *Journal) Intercept(answer func(network.Request) *network.Response) func(network.Request) *network.Response {
	j.exchanges = map[string][]*exchange{}
	return func(request network.Request) *network.Response {
		key := keyOf(request)
		x := &exchange{}
		response := answer(request)
		if response != nil {
			x.response = new(*response)
			response = j.follow(x)
			j.size += len(response.Body)
		}
		if j.Admit(len(key)) {
			j.exchanges[key] = append(j.exchanges[key], x)
		}
		return response
	}
}

// keyOf leaves out numbers, which may come from the clock.
func keyOf(r network.Request) string { return r.Method + " " + withoutNumbers(r.URL) }

// follow returns the exchange's response, changed to keep what follows it.
func (j *Journal) follow(x *exchange) *network.Response {
	response := *x.response
	if response.Next != nil {
		response.Next = func() (network.Message, bool) {
			message, ok := x.response.Next()
			if j.Admit(len(message.Data)) {
				x.next = append(x.next, following{message, ok})
			}
			return message, ok
		}
	}
	if response.Reply != nil {
		response.Reply = func(sent network.Message) []network.Message {
			replies := x.response.Reply(sent)
			size := 0
			for _, reply := range replies {
				size += entrySize + len(reply.Data)
			}
			if j.Admit(size) {
				x.replies = append(x.replies, slices.Clone(replies))
			}
			return replies
		}
	}
	return &response
}

// A Replay gives a trial the answers of a journal.
type Replay struct {
	journal *Journal
	choices int
	asked   map[string]int
	outran  bool // whether it was asked for something that the page has not got yet
}

func (j *Journal) replay() *Replay { return &Replay{journal: j, asked: map[string]int{}} }

// Choose implements [core.Chooser]. A choice that the page did not have takes its default.
func (r *Replay) Choose(c core.Choice) int {
	if r.choices >= len(r.journal.choices) {
		return 0
	}
	kept := r.journal.choices[r.choices]
	if kept.kind != c.Kind {
		return 0
	}
	r.choices++
	if kept.options != len(c.Candidates) {
		return 0
	}
	return kept.answer
}

// Intercept answers a request as the page's was answered.
func (r *Replay) Intercept(request network.Request) *network.Response {
	key := keyOf(request)
	exchanges := r.journal.exchanges[key]
	r.asked[key]++
	if len(exchanges) == 0 {
		r.outran = true
		return nil
	}
	x := exchanges[min(r.asked[key], len(exchanges))-1]
	if x.response == nil {
		return nil
	}
	response := *x.response
	if response.Next != nil {
		next := reader(r, &x.next)
		response.Next = func() (network.Message, bool) {
			f := next()
			return f.message, f.ok
		}
	}
	if response.Reply != nil {
		next := reader(r, &x.replies)
		response.Reply = func(network.Message) []network.Message { return next() }
	}
	return &response
}

// reader returns a function that gives each entry of a growing list, and the zero value when there is none.
func reader[T any](r *Replay, list *[]T) func() T {
	taken := 0
	return func() (entry T) {
		if taken == len(*list) {
			r.outran = true
			return entry
		}
		taken++
		return (*list)[taken-1]
	}
}
