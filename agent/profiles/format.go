package profiles

import (
	"reflect"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/agent/noise"
	"github.com/loopsim/loopsim/tasksources"
)

// version goes up when a file of the present format would mean something else. A new key does not raise it.
const version = 1

// keyOf returns the key of a rule or a parameter, which is its field's name. So a new rule needs nothing here.
func keyOf(field reflect.StructField) string { return strings.ToLower(field.Name[:1]) + field.Name[1:] }

// noClamp is what a clamp of "0s" becomes, since in the rules zero means the default.
const noClamp time.Duration = -1

// An enumeration has the words for a type's values, which count up from the first.
type enumeration struct {
	first int64
	words []string
}

var enumerations = map[reflect.Type]enumeration{
	reflect.TypeFor[tasksources.IntervalRule](): {0, []string{"fromEnd", "onGrid", "fromStart"}},
	reflect.TypeFor[agent.Loading]():            {0, []string{"first", "inTurn", "atOnce"}},
	reflect.TypeFor[tasksources.Priority](): {int64(tasksources.BestEffort), []string{
		"bestEffort", "low", "lowContinuation", "normal", "normalContinuation", "high", "highContinuation", "veryHigh",
		"highest",
	}},
}

// alternatives has, for each interface, the types that a file can give it. A value is written as {"word": parameters},
// or as "word" if it has none.
var alternatives = map[reflect.Type]map[string]reflect.Type{
	reflect.TypeFor[tasksources.Policy](): {
		"oldest":   reflect.TypeFor[tasksources.OldestFirst](),
		"priority": reflect.TypeFor[tasksources.HighestFirst](),
		"strict":   reflect.TypeFor[tasksources.StrictPriority](),
		"batches":  reflect.TypeFor[tasksources.Batches](),
		"ranked":   reflect.TypeFor[tasksources.Ranked](),
		"weighted": reflect.TypeFor[tasksources.Weighted](),
		"share":    reflect.TypeFor[tasksources.Share](),
	},
	reflect.TypeFor[noise.Distribution](): {
		"constant":    reflect.TypeFor[noise.Constant](),
		"uniform":     reflect.TypeFor[noise.Uniform](),
		"exponential": reflect.TypeFor[noise.Exponential](),
		"logNormal":   reflect.TypeFor[noise.LogNormal](),
		"pareto":      reflect.TypeFor[noise.Pareto](),
		"samples":     reflect.TypeFor[noise.Samples](),
	},
}

// sections returns where each key of a profile leads.
func (p *Profile) sections() []member[any] {
	shared := []member[any]{{"noise", &p.Noise}, {"prices", &p.Prices}}
	if p.Node.Name != "" {
		return append([]member[any]{{"rules", &p.Node}}, shared...)
	}
	b := &p.Browser
	return append([]member[any]{{"userAgent", &b.UserAgent}, {"policy", &b.Policy}, {"rules", &b.Rules}}, shared...)
}

// A member is a key of an object, with its value.
type member[T any] struct {
	key   string
	value T
}

// fieldsOf returns a pointer to each field of a struct that a file can set.
func fieldsOf(v reflect.Value) (fields []member[any]) {
	for field, value := range v.Fields() {
		if field.Name != "Name" {
			fields = append(fields, member[any]{keyOf(field), value.Addr().Interface()})
		}
	}
	return fields
}
