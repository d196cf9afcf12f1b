package typescript_test

import (
	"strings"
	"testing"

	"github.com/loopsim/loopsim/internal/node/typescript"
)

// In each, what is between « and » is blanked, and what is between ‹ and › is removed as a statement.
var samples = []string{
	"let a«: Map<string, Array<number>>»= new Map«<string, never[]>»(), b«!»«: 1 | -1»;",
	"function f«<const T extends { a: 1 } = never>»(«this: Window,» a«?»«: T», ...b«: T[]»)«: a is T» {}",
	"‹function f(a: 1): void;› function f(a) {}",
	"const f = async «<T,>»(a«: T» = /\\)[/]/)«: Promise<(T | 1)[]>» => a«!».b«!»[0] «as unknown» «as () => void»;",
	"a ? (b) : c => d; a ? (b)«: T» => c : d; a < b || c > d; a < b >= c; a < b > +c; a?.«<T>»(b); x = a >>> b;",
	"const t = `${a «as `x${string}`»}${`${{ b }.b «satisfies T»}`}`;",
	"‹type A<T> = T extends (infer U extends string)[] ? U : typeof import('x').y;›",
	"‹interface B extends C<{}>, D { a: 1 }›",
	"‹declare module 'x' { export const a: 1 }›‹declare const enum E { a }›‹declare class C { m(): void }›",
	"‹namespace N.M { export type A = 1; }› type\nfoo; declare\nlet x; let type = 1, as = type «as number»;",
	"«abstract» class A«<T>» extends B«<T>» «implements C<T>, D» {}",
	"class A { ‹abstract m(): void;› ‹declare x: 1;› ‹[k: string]: 1;› }",
	"class A { ‹private› static «readonly» a«?»«: T» = 1; get b()«: T» {} }",
	"class A { ‹m(): 1;› m«<T>»() {} static {} readonly = 1; }",
	"‹import type A from 'a';› import type from 'b'; import { «type B,» type as C, D } from 'c' with { type: 'json' };",
	"‹export type { A } from 'a';› export { «type B as C» }; export * as x from 'x'; ‹export default interface I {}›",
	"for (const a«: T» of b «as T[]») if (a) /x/.test(a); else try {} catch (e«: unknown») {}",
	"x: switch (a) { case (b): c => d; }",
	"const o = { async *m«<T>»(a«: T») { yield* a; yield\n1 }, get: 1, [a«!»]: 2, ...b «as const» };",
}

func TestTypesAreBlanked(t *testing.T) {
	for _, sample := range samples {
		var source, want strings.Builder
		var blank string
		for _, r := range sample {
			if mark, is := map[rune]string{'«': " ", '‹': ";", '»': "", '›': ""}[r]; is {
				blank = mark
				continue
			}
			source.WriteRune(r)
			if blank == "" {
				want.WriteRune(r)
			} else {
				want.WriteString(blank)
				blank = " "
			}
		}
		if got, err := typescript.Strip(source.String()); err != nil || got != want.String() {
			t.Errorf("%s\n got %s, %v\nwant %s", &source, got, err, &want)
		}
	}
}

func TestLineBreaksKeepTheirMeaning(t *testing.T) {
	for source, want := range map[string]string{
		"(a):\nT => 1":           "(a  \n) => 1",
		"return <T,\nU>(a) => 1": "return (  \n   a) => 1",
		"a as T\n(b)":            "a ;   \n(b)",
		"class A { a: T\n[b] }":  "class A { a;  \n[b] }",
	} {
		if got, err := typescript.Strip(source); err != nil || got != want {
			t.Errorf("%q gave %q, %v", source, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for source, unsupported := range map[string]bool{
		"\nenum E {}": true, "\nnamespace N { export let a }": true, "\nclass A { constructor(private a) {} }": true,
		"\nimport a = require('a')": true, "\nexport = 1": true, "\nx = <T>y": true,
		"\n" + strings.Repeat("[", 1e5): true,
		"\nlet a: = 1":                  false, "\nlet a = 'b": false, "\nf(": false,
	} {
		if _, err := typescript.Strip(source); err == nil || err.Unsupported != unsupported || err.Line != 2 {
			t.Errorf("%.40q gave %+v", source, err)
		}
	}
}

func FuzzStrip(f *testing.F) {
	for _, sample := range samples {
		f.Add(strings.NewReplacer("«", "", "»", "", "‹", "", "›", "").Replace(sample))
	}
	f.Fuzz(func(t *testing.T, source string) {
		if got, err := typescript.Strip(source); err == nil && strings.Count(got, "\n") != strings.Count(source, "\n") {
			t.Errorf("%q gave %q, with other lines", source, got)
		}
	})
}
