package style_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/css/style"
)

func TestRunsThatShareASheetDoNotSeeEachOthersEdits(t *testing.T) {
	const sheet = "#parent { top: 1px; & { left: 2px } } #none { right: 3px }"
	var runs sync.WaitGroup
	for range 8 {
		document, engine := open(t, sheet)
		runs.Go(func() {
			e := document.ElementByID("parent")
			sides := func() string {
				s := engine.Compute(e)
				return s.Text("top") + " " + s.Text("left") + " " + s.Text("right")
			}
			if got := sides(); got != "1px 2px auto" {
				t.Errorf("at first: %s", got)
			}
			rules := style.SheetsOf(document.Node)[0].Rules()
			rules.At(0).SetDeclarations("top: 5px")
			_, _ = rules.At(0).Rules().Delete(0)
			_ = rules.At(1).SetSelector("#parent")
			engine.SheetsChanged(document.Node)
			if got := sides(); got != "5px auto 3px" {
				t.Errorf("after edits: %s", got)
			}
		})
	}
	runs.Wait()
}

func TestMatchingCostsTheSameInEachRun(t *testing.T) {
	const sheet = "<style>body:has(.a) { top: 1px }</style>"
	compared := func(sheets string) uint64 {
		document, _ := dom.Parse(nil, sheets+strings.Repeat("<p>", 10))
		style.NewEngine(document, style.Viewport{}).Update()
		return document.Compared()
	}
	want := compared(strings.Replace(sheet, "1px", "2px", 1) + strings.Replace(sheet, "1px", "3px", 1))
	for run := range 3 {
		if got := compared(sheet + sheet); got != want {
			t.Errorf("run %d made %d comparisons, and one that shares nothing %d", run, got, want)
		}
	}
}
