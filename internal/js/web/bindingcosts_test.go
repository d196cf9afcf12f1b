package web

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/internal/cost"
	"github.com/loopsim/loopsim/internal/js/idl"
)

// mayGrow reports whether the time of a member could depend on more than its arguments' copies. That of an attribute
// cannot if it reflects, takes a handler, or has a type of fixed size; geometry is charged by the layout it forces.
func mayGrow(m *idl.Member) bool {
	if m.Type == nil {
		return m.Overloads != nil
	}
	unbounded := []idl.Kind{idl.DOMString, idl.USVString, idl.ByteString, idl.Sequence, idl.Union, idl.Buffer}
	return m.Reflects == nil && !m.Is(idl.EventHandler) && slices.Contains(unbounded, m.Type.Kind)
}

// definedMembers returns the paths of the members that have steps in a window and may grow, with the constructors.
// A member of a mixin also has the path of that.
func definedMembers(t *testing.T) (paths [][]string) {
	p := open(t, "", 64<<20)
	p.run()
	for d := range Interfaces().All() {
		if d.Exposed&idl.InWindow == 0 {
			continue
		}
		i := p.Interface(d.Name)
		absent := slices.Collect(i.Remaining())
		if d.Constructor != nil && !d.Inherits("HTMLElement") { // those are all one
			paths = append(paths, []string{d.Name + ".new", d.Name + ".new"})
		}
		for _, part := range append([]*idl.Interface{d.Interface}, d.Mixins...) {
			for j := range part.Members {
				if m := &part.Members[j]; mayGrow(m) && !slices.Contains(absent, m) {
					paths = append(paths, []string{d.Name + "." + m.Name, part.Name + "." + m.Name})
				}
			}
		}
	}
	return paths
}

// readCosts returns the members that testdata/costs.txt names, and how many others it says each interface has.
func readCosts(t *testing.T) (named map[string]bool, fixed map[string]int) {
	data, err := os.ReadFile("testdata/costs.txt")
	if err != nil {
		t.Fatal(err)
	}
	named = map[string]bool{}
	fixed = map[string]int{}
	var owner string
	for line := range strings.Lines(string(data)) {
		line, _, _ = strings.Cut(line, "#")
		for word := range strings.FieldsSeq(line) {
			if name, count, ok := strings.Cut(word, "="); ok {
				fixed[name], _ = strconv.Atoi(count)
			} else if name, ok := strings.CutSuffix(word, ":"); ok {
				owner = name
			} else {
				named[owner+"."+word] = true
			}
		}
	}
	return named, fixed
}

func TestEveryMemberIsMeteredOrListed(t *testing.T) {
	named, fixed := readCosts(t)
	seen := map[string]bool{}
	others := map[string]int{}
	for _, paths := range definedMembers(t) {
		own, shared := paths[0], paths[1]
		if !seen[shared] && !named[shared] && chargesByPath()[own] == nil {
			owner, _, _ := strings.Cut(shared, ".")
			others[owner]++
		}
		seen[shared] = true
	}
	if diff := cmp.Diff(fixed, others); diff != "" {
		t.Errorf("meter each new member, or list it in testdata/costs.txt:\n%s", diff)
	}
	for path := range named {
		if !seen[path] {
			t.Errorf("%s is listed, and is not defined", path)
		}
	}
	for path := range chargesByPath() {
		owner, name, _ := strings.Cut(strings.TrimSuffix(path, "="), ".")
		i := idl.Lookup(owner)
		if i == nil || name != "new" && i.Member(name, false) == nil && i.Member(name, true) == nil {
			t.Errorf("%s is metered, and does not exist", path)
		}
	}
}

func TestMembersAreChargedBySize(t *testing.T) {
	const setUp = `
		const box = document.createElement("div"), text = "x".repeat(1000), bytes = new Uint8Array(1000);
		const canvas = document.createElement("canvas"), context = canvas.getContext("2d");
		box.innerHTML = "<p><b>a</b></p>".repeat(10);
		customElements.define("x-a", class extends HTMLElement { connectedCallback() {} });
		box.id;`
	count := func(script string, kind cost.Kind) int64 {
		p := open(t, setUp+script, 64<<20)
		p.run()
		return p.loop.Meter.Counts[kind]
	}
	for _, c := range []struct {
		script string
		kind   cost.Kind
		count  int64
	}{
		{"box.id; box.title; box.title", cost.FirstUse, 1},
		{"box.innerHTML", cost.SerializedNode, 31},
		{"box.outerHTML", cost.Character, 161},
		{"new XMLSerializer().serializeToString(box)", cost.SerializedNode, 31},
		{"box.isEqualNode(box); box.isEqualNode(canvas)", cost.SerializedNode, 31},
		{"box.textContent", cost.SearchedNode, 31},
		{"box.innerHTML = text", cost.JSONByte, 1000},
		{"new DOMParser().parseFromString(text, 'text/html')", cost.JSONByte, 1000},
		{"box.title = text", cost.AllocatedByte, 936},
		{"box.firstChild.firstChild.dispatchEvent(new Event('a'))", cost.EventHop, 4},
		{"document.body.append(document.createElement('x-a'))", cost.Reaction, 1},
		{"new URL('a:' + text)", cost.JSONByte, 1002},
		{"btoa(text)", cost.Character, 2336},
		{"new TextEncoder().encode(text)", cost.Character, 2000},
		{"new Blob([text, bytes])", cost.JSONByte, 2000},
		{"context.getImageData(0, 0, 10, 10)", cost.Character, 400},
		{"context.putImageData(new ImageData(10, 10), 0, 0)", cost.Comparison, 400},
		{"canvas.toDataURL()", cost.JSONByte, 300 * 150 * 4},
		{"localStorage.a = text", cost.JSONByte, 1000},
		{"document.cookie; document.cookie", cost.ProcessCall, 8},
		{"structuredClone([{}, {}])", cost.ClonedObject, 6},
		{"structuredClone(bytes)", cost.AllocatedByte, 1000},
		{"structuredClone(bytes, {transfer: [bytes.buffer]})", cost.AllocatedByte, 0},
		{"String(new Date())", cost.FormattedDate, 1},
	} {
		if got := count(c.script, c.kind) - count("", c.kind); got != c.count {
			t.Errorf("%s: %d, want %d", c.script, got, c.count)
		}
	}
}
