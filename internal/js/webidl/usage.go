package webidl

import (
	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/engine"
)

// A Use is a call of a member that has returned.
type Use struct {
	engine.Call

	Self   any // what the receiver stands for; nil for a constructor or a static operation
	Result engine.Value
}

// A usage charges for the calls of one member.
type usage struct {
	name   string // "new" for a constructor
	setter bool
	used   bool
	charge func(Use) // nil if the member has no cost of its own
}

// enter charges for what each member pays: its first use, and a copy of each string that it is given.
func (u *usage) enter(i *Interface, a call) {
	if !u.used {
		u.used = true
		path := i.Name + "." + u.name
		if u.setter {
			path += "="
		}
		u.charge = i.realm.Platform.Cost(path)
		i.realm.rt.Work(cost.FirstUse, 1)
	}
	const short = 64 // characters, whose copy is part of any call
	for _, argument := range a.Args {
		if argument.IsString() {
			i.realm.rt.Work(cost.AllocatedByte, argument.Size()-short)
		}
	}
}

// around returns the steps of a member that has no receiver, with their charges.
func (u *usage) around(i *Interface, steps func(call) value) func(call) value {
	return func(a call) value {
		u.enter(i, a)
		result := steps(a)
		if u.charge != nil {
			u.charge(Use{Call: a, Result: result})
		}
		return result
	}
}
