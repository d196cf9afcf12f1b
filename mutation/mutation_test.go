package mutation_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/agent"
	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/mutation"
)

func TestRecords(t *testing.T) {
	type tree struct {
		root, child, text *dom.Node
		observer          *mutation.Observer
	}
	for name, test := range map[string]struct {
		options mutation.Options
		turns   []func(tree)
		want    []string
	}{
		"a filter": {
			mutation.Options{Attributes: true, AttributeFilter: []string{"id"}},
			[]func(tree){func(d tree) {
				d.root.SetAttr("class", "x")
				d.root.SetAttr("id", "y")
				d.child.SetAttr("id", "z")
			}},
			[]string{"DIV id"},
		},
		"old text in the subtree": {
			mutation.Options{CharacterData: true, CharacterDataOldValue: true, Subtree: true},
			[]func(tree){func(d tree) { d.text.SetTextContent("new") }},
			[]string{"#text  was old"},
		},
		"a removed subtree is observed until the delivery": {
			mutation.Options{Attributes: true, Subtree: true},
			[]func(tree){func(d tree) {
				d.child.Remove()
				d.child.SetAttr("a", "")
			}, func(d tree) { d.child.SetAttr("b", "") }},
			[]string{"P a"},
		},
		"replacing all is one record": {
			mutation.Options{ChildList: true},
			[]func(tree){func(d tree) { _ = d.root.SetInnerHTML("<i></i><b></b>") }},
			[]string{"DIV  +2 -1"},
		},
		"taken records are not delivered": {
			mutation.Options{Attributes: true},
			[]func(tree){func(d tree) {
				d.root.SetAttr("a", "")
				d.observer.TakeRecords()
				d.root.SetAttr("b", "")
			}},
			[]string{"DIV b"},
		},
		"disconnecting drops the records": {
			mutation.Options{Attributes: true},
			[]func(tree){func(d tree) { d.root.SetAttr("a", "") }, func(d tree) {
				d.root.SetAttr("b", "")
				d.observer.Disconnect()
			}},
			[]string{"DIV a"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			a := agent.New(agent.Options{})
			var got []string
			d := tree{
				root: a.Window.Document.CreateElement("div"),
				observer: a.Mutations.NewObserver(func(records []mutation.Record) {
					for _, r := range records {
						line := r.Target.NodeName() + " " + r.Attribute.Local
						if !r.Absent {
							line += " was " + r.OldValue
						} else if r.Kind == dom.ChildList {
							line += fmt.Sprintf(" +%d -%d", len(r.Added), len(r.Removed))
						}
						got = append(got, line)
					}
				}),
			}
			_ = d.root.SetInnerHTML("<p>old</p>")
			d.child = d.root.FirstChild()
			d.text = d.root.FirstChild().FirstChild()
			if err := d.observer.Observe(d.root, test.options); err != nil {
				t.Fatal(err)
			}
			for _, turn := range test.turns {
				a.Loop.Call(func() { turn(d) })
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
