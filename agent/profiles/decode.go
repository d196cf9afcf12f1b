package profiles

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/loopsim/loopsim/agent/cost"
	"github.com/loopsim/loopsim/agent/noise"
	"github.com/loopsim/loopsim/tasksources"
)

// decode stores the value where a pointer leads. An object changes only the fields that it lists.
func (v value) decode(pointer any) error {
	switch target := pointer.(type) {
	case *value:
		*target = v
		return nil
	case *json.RawMessage:
		return nil
	case *cost.Prices:
		return v.decodePrices(target)
	case *time.Duration:
		return v.decodeDuration(target)
	case *tasksources.Source:
		return v.decodeSource(target)
	case *map[tasksources.Source]uint32:
		return v.decodeWeights(target)
	}
	target := reflect.ValueOf(pointer).Elem()
	if words, ok := enumerations[target.Type()]; ok {
		return v.decodeWord(target, words)
	}
	switch target.Kind() {
	case reflect.Struct:
		return v.decodeObject(fieldsOf(target))
	case reflect.Interface:
		return v.decodeAlternative(target)
	case reflect.Slice:
		return v.decodeList(target)
	}
	return v.decodeScalar(target)
}

func (v value) decodeObject(places []member[any]) error {
	members, err := v.members()
	if err != nil {
		return err
	}
	return decodeMembers(members, places)
}

func decodeMembers(members []member[value], places []member[any]) error {
	for _, m := range members {
		place, ok := lookUp(places, m.key)
		if !ok {
			return unknownKey(m, places)
		}
		if err := m.value.decode(place); err != nil {
			return err
		}
	}
	return nil
}

func (v value) decodeScalar(target reflect.Value) error {
	if v.as(target.Addr().Interface()) && v.text[0] != '-' {
		return nil
	}
	switch target.Kind() {
	case reflect.Bool:
		return v.mustBe("true or false")
	case reflect.String:
		return v.mustBe("a string")
	case reflect.Float64:
		return v.mustBe("a number that is not negative")
	}
	return v.mustBe("a whole number that is not negative, and fits in %d bits", target.Type().Bits())
}

func (v value) decodeDuration(target *time.Duration) error {
	var text string
	v.as(&text)
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 || d > time.Hour {
		return v.mustBe(`a time from "0s" to "1h", such as "4ms"`)
	}
	if d == 0 && strings.HasSuffix(v.path, ".clamp") {
		d = noClamp
	}
	*target = d
	return nil
}

func (v value) decodeWord(target reflect.Value, e enumeration) error {
	var word string
	v.as(&word)
	i := slices.Index(e.words, word)
	if i < 0 {
		return v.mustBe("one of %s", strings.Join(e.words, ", "))
	}
	target.Set(reflect.ValueOf(e.first + int64(i)).Convert(target.Type()))
	return nil
}

func (v value) decodeSource(target *tasksources.Source) error {
	var name string
	if !v.as(&name) {
		return v.mustBe("the name of a task source")
	}
	if err := target.UnmarshalText([]byte(name)); err != nil {
		return fmt.Errorf("%s: %w", v.path, err)
	}
	return nil
}

func (v value) decodeWeights(target *map[tasksources.Source]uint32) error {
	members, err := v.members()
	*target = map[tasksources.Source]uint32{}
	for _, m := range members {
		var source tasksources.Source
		var weight uint32
		if err := source.UnmarshalText([]byte(m.key)); err != nil {
			return fmt.Errorf("%s: %w", v.path, err)
		}
		if err := m.value.decode(&weight); err != nil {
			return err
		}
		(*target)[source] = weight
	}
	return err
}

func (v value) decodeList(target reflect.Value) error {
	var items []json.RawMessage
	if !v.as(&items) || len(items) == 0 {
		return v.mustBe("a list that is not empty")
	}
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, text := range items {
		item := value{fmt.Sprintf("%s[%d]", v.path, i), text}
		if err := item.decode(target.Index(i).Addr().Interface()); err != nil {
			return err
		}
	}
	return nil
}

func (v value) decodePrices(target *cost.Prices) error {
	members, err := v.members()
	kinds := pricesOf(*target)
	for _, m := range members {
		if _, ok := lookUp(kinds, m.key); !ok {
			return unknownKey(m, kinds)
		}
		var nanoseconds float64
		if !m.value.as(&nanoseconds) || target.Set(m.key, nanoseconds) != nil {
			return m.value.mustBe("a number of nanoseconds from 0 to 1e9")
		}
	}
	return err
}

func (v value) decodeAlternative(target reflect.Value) error {
	types := alternatives[target.Type()]
	var word string
	parameters := value{v.path, []byte("{}")}
	if members, _ := v.members(); len(members) == 1 {
		word = members[0].key
		parameters = members[0].value
	} else if v.as(&word) {
		parameters.path += "." + word
	}
	if types[word] == nil {
		return v.mustBe(`"WORD" or {"WORD": ...}, with one of %s`, strings.Join(slices.Sorted(maps.Keys(types)), ", "))
	}
	chosen := reflect.New(types[word])
	if err := parameters.decode(chosen.Interface()); err != nil {
		return err
	}
	target.Set(chosen.Elem())
	if need := lackOf(target.Interface(), parameters); need != "" {
		return fmt.Errorf("%s needs %s", parameters.path, need)
	}
	return nil
}

// lackOf says what the parameters of a policy or a distribution need to make sense, or returns "".
func lackOf(chosen any, parameters value) string {
	members, _ := parameters.members()
	if t := reflect.TypeOf(chosen); t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			if _, given := lookUp(members, keyOf(field)); !given && field.Name != "Seed" {
				return fmt.Sprintf("%q", keyOf(field))
			}
		}
	}
	switch chosen := chosen.(type) {
	case noise.Uniform:
		if chosen.Min > chosen.Max {
			return "a min that is not above its max"
		}
	case noise.Pareto:
		if chosen.Shape == 0 {
			return "a shape above 0"
		}
	case tasksources.Share:
		if chosen.Percent > 100 {
			return "a percent of at most 100"
		}
	}
	return ""
}
