package cjsexports

import "testing"

func FuzzFind(f *testing.F) {
	f.Add(`exports.a = /b/; module.exports = { c, ...require("d") }; __exportStar(require("e"), exports)`)
	f.Add(`Object.defineProperty(exports, "a", { enumerable: true, get() { return b.c } })`)
	f.Fuzz(func(_ *testing.T, text string) {
		Find(text)
	})
}
