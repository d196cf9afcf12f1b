package webidl_test

import (
	"testing"

	"github.com/loopsim/loopsim/internal/js/idl"
)

func TestConversions(t *testing.T) {
	var (
		text   = &idl.Type{Kind: idl.DOMString}
		scalar = &idl.Type{Kind: idl.USVString}
		long   = &idl.Type{Kind: idl.Integer, Bits: 32, Signed: true}
		list   = &idl.Type{Kind: idl.Sequence, Of: []*idl.Type{long}}
		base   = &idl.Type{Kind: idl.Dictionary, Fields: []idl.Field{
			{Name: "z", Type: long, Optional: true, Default: 7.0},
		}}
	)
	const throws = "TypeError"
	for name, test := range map[string]struct {
		to   *idl.Type
		want map[string]string // as JSON
	}{
		"long":  {long, map[string]string{"2 ** 31": "-2147483648", "'-1.9'": "-1", "NaN": "0", "1n": throws}},
		"octet": {&idl.Type{Kind: idl.Integer, Bits: 8}, map[string]string{"-1": "255", "257": "1", "1 / 0": "0"}},
		"clamped": {
			&idl.Type{Kind: idl.Integer, Bits: 8, Clamp: true},
			map[string]string{"2.5": "2", "3.5": "4", "-9": "0", "1 / 0": "255", "NaN": "0"},
		},
		"enforced": {
			&idl.Type{Kind: idl.Integer, Bits: 64, EnforceRange: true},
			map[string]string{"-0.5": "0", "-1": throws, "2 ** 53": throws, "NaN": throws},
		},
		"float": {
			&idl.Type{Kind: idl.Float, Bits: 32},
			map[string]string{"0.1": "0.10000000149011612", "1e39": throws},
		},
		"string": {text, map[string]string{"null": `"null"`, "[1, 2]": `"1,2"`, "Symbol()": throws}},
		"scalar": {scalar, map[string]string{`"\udc00\ud800é"`: "\"\uFFFD\uFFFDé\"", `"\ud83d\ude00"`: `"😀"`}},
		"bytes":  {&idl.Type{Kind: idl.ByteString}, map[string]string{"'ÿ'": `"ÿ"`, "'Ā'": throws}},
		"nullable": {
			&idl.Type{Kind: idl.DOMString, Nullable: true},
			map[string]string{"undefined": "null", "0": `"0"`},
		},
		"enumeration": {
			&idl.Type{Kind: idl.Enumeration, Values: []string{"a", "b"}},
			map[string]string{"['b']": `"b"`, "'B'": throws, "null": throws},
		},
		"sequence": {
			list,
			map[string]string{"new Set(['1', null])": "[1,0]", "({ length: 0 })": throws, "'12'": throws},
		},
		"record": {
			&idl.Type{Kind: idl.Record, Of: []*idl.Type{scalar, long}},
			map[string]string{`({ "\ud800": 1, b: "2", "\ud801": 3 })`: "[[\"\uFFFD\",3],[\"b\",2]]", "null": throws},
		},
		"dictionary": {
			&idl.Type{Kind: idl.Dictionary, Parent: base, Fields: []idl.Field{{Name: "a", Type: text}}},
			map[string]string{"({ a: 1, b: 2 })": `{"z":7,"a":"1"}`, "({})": throws, "1": throws},
		},
		"union": {
			&idl.Type{Kind: idl.Union, Of: []*idl.Type{text, list, base, long}},
			map[string]string{"1.5": "1", "true": `"true"`, "[1.5]": "[1]", "({ z: 1 })": `{"z":1}`, "null": `{"z":7}`},
		},
		"interface": {
			&idl.Type{Kind: idl.Platform, Name: "ProgressEvent"},
			map[string]string{"new ProgressEvent(0)": "{}", "new Event(0)": throws, "ProgressEvent.prototype": throws},
		},
	} {
		p := newPlatform(t, idl.InWindow)
		for script, want := range test.want {
			got := p.outcome(func() any {
				return p.rt.Builtin("JSON").Invoke("stringify", p.realm.ToIDL(p.eval(script), test.to)).String()
			})
			if got != want {
				t.Errorf("%s from %s: got %s, want %s", name, script, got, want)
			}
		}
	}
}
