package xml_test

import (
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/xml"
)

func TestSerializingGivesWhatWasParsed(t *testing.T) {
	for _, text := range []string{
		`<a b="&lt;&quot;&#10;">&amp;<![CDATA[<]]><!--c--><?d e?></a>`,
		`<a xmlns="u" xmlns:p="v"><p:b p:c="1" xml:lang="en"/><d xmlns=""/></a>`,
		`<!DOCTYPE a PUBLIC "p" "s"><a/>`,
	} {
		d := dom.NewDocument(nil)
		xml.Parse(d, text)
		if got := xml.Serialize(d.Node); got != text {
			t.Errorf("got  %s\nwant %s", got, text)
		}
	}
}

func TestAFragmentHasTheNamespacesOfItsContext(t *testing.T) {
	d := dom.NewDocument(nil)
	xml.Parse(d, `<a xmlns="u" xmlns:p="v"/>`)
	root := d.DocumentElement()
	if err := xml.SetChildren(root, "<b/><p:c/>"); err != nil {
		t.Fatal(err)
	}
	if got, want := xml.SerializeChildren(root), `<b xmlns="u"/><p:c xmlns:p="v"/>`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if xml.SetChildren(root, "<b>") == nil {
		t.Error("an element that is not closed was taken")
	}
}
