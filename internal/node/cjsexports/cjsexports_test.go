package cjsexports_test

import (
	"strings"
	"testing"

	"github.com/loopsim/loopsim/internal/node/cjsexports"
)

// The answers are those of Node 24.16.
func TestFind(t *testing.T) {
	for _, c := range []struct{ text, names, reexports string }{
		{`exports.a = module.exports.b = exports['c-d'] = 1`, "a b c-d", ""},
		{`exports.a == 1; exports.b += 1; x.exports.c = 1`, "a", ""},
		{"// exports.a = 1\n'exports.b = 1'; if (x) /exports.c = '/; `${exports.d = 1 / 2}`", "d", ""},
		{`module.exports = {a, b: c, d: 1, e}`, "a b", ""},
		{`module.exports = {a() {}, b}`, "a", ""},
		{`module.exports = {get a() {}, b}`, "", ""},
		{`module.exports = {'a': x, b: c.d, e}`, "a b", ""},
		{`module.exports = {a: b , c}`, "a", ""},
		{`module.exports = {a: require('x'), b}`, "a", "x"},
		{`module.exports = {...a, b, ...require('x'), c}`, "b c", "x"},
		{`Object.defineProperty(exports, '__esModule', {value: true})`, "__esModule", ""},
		{`Object.defineProperty(exports, 'a', {enumerable: true, get: function () { return m.a; }})`, "a", ""},
		{`Object.defineProperty(exports, 'a', {get() { return f() }})`, "", ""},
		{`if (a) { module.exports = require('x') } else { module.exports = require('y') }`, "", "y"},
		{`module.exports = require('x'); module.exports = 1`, "", ""},
		{`tslib.__exportStar(require('x'), exports); if (a) { __exportStar(require('y')) }`, "", "x"},
		{`var _x = require('x'); Object.keys(_x).forEach(function (key) {
			if (key === "default" || key === "__esModule") return;
			if (key in exports && exports[key] === _x[key]) return;
			exports[key] = _x[key]; });`, "", "x"},
		{`var x = require('x'); Object.keys(x).forEach(function (key) { use(key) })`, "", ""},
	} {
		names, reexports := cjsexports.Find(c.text)
		if strings.Join(names, " ") != c.names || strings.Join(reexports, " ") != c.reexports {
			t.Errorf("%s\nexports %q and %q, want %q and %q", c.text, names, reexports, c.names, c.reexports)
		}
		for end := range c.text {
			cjsexports.Find(c.text[:end]) // text that is cut short must not panic
		}
	}
}
