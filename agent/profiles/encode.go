package profiles

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"time"

	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/tasksources"
)

// Format returns a file that lists every setting of the profile. It fails if no file can stand for the profile, as
// when a policy or a distribution is a program's own.
func (p Profile) Format() ([]byte, error) {
	// In a file, a clamp of zero is none.
	timers := &p.Browser.Rules.Timers
	timers.Clamp = max(cmp.Or(timers.Clamp, tasksources.DefaultClamp), 0)

	file := append(object{{"version", version}, {"base", p.Base()}}, encodeMembers(p.sections())...)
	data, err := json.MarshalIndent(file, "", "  ")
	if err == nil {
		_, err = Parse(data)
	}
	if err != nil {
		return nil, fmt.Errorf("the profile has no file: %w", err)
	}
	return append(data, '\n'), nil
}

// An object keeps its members in order.
type object []member[any]

func (o object) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(o))
	for i, m := range o {
		text, err := json.Marshal(m.value)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Appendf(nil, "%q:%s", m.key, text)
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

// encodeMembers leaves out what is nil, which means the default.
func encodeMembers(places []member[any]) (o object) {
	for _, place := range places {
		if v := reflect.ValueOf(place.value).Elem(); v.Kind() != reflect.Interface || !v.IsNil() {
			o = append(o, member[any]{place.key, encode(v)})
		}
	}
	return o
}

// encode returns what package json writes as a file has it.
func encode(v reflect.Value) any {
	if e, ok := enumerations[v.Type()]; ok {
		if i := v.Convert(reflect.TypeFor[int64]()).Int() - e.first; i >= 0 && i < int64(len(e.words)) {
			return e.words[i]
		}
	}
	switch v.Kind() {
	case reflect.Struct:
		return encodeMembers(fieldsOf(v))
	case reflect.Interface:
		return encodeAlternative(v)
	}
	switch x := v.Interface().(type) {
	case cost.Prices:
		return pricesOf(x)
	case time.Duration:
		return x.String()
	default:
		return x
	}
}

func encodeAlternative(v reflect.Value) any {
	for word, t := range alternatives[v.Type()] {
		if t != v.Elem().Type() {
			continue
		}
		if t.Size() == 0 {
			return word
		}
		parameters := reflect.New(t).Elem()
		parameters.Set(v.Elem())
		return object{{word, encode(parameters)}}
	}
	return v.Elem().Type().String() // which is refused when it is read back
}

func pricesOf(prices cost.Prices) (o object) {
	for kind, nanoseconds := range prices.All() {
		o = append(o, member[any]{kind, nanoseconds})
	}
	return o
}
