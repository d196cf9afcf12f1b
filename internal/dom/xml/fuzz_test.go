package xml_test

import (
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/xml"
)

func FuzzParse(f *testing.F) {
	f.Add(`<!DOCTYPE a PUBLIC "p" "s"><a xmlns:p="v" p:b="&#10;"><p:c/><![CDATA[<]]><!--d--><?e f?></a>`)
	f.Fuzz(func(_ *testing.T, text string) {
		d := dom.NewDocument(nil)
		xml.Parse(d, text)
		xml.Serialize(d.Node)
	})
}
