package chardata_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim/dom"
	"github.com/loopsim/loopsim/internal/dom/chardata"
	"github.com/loopsim/loopsim/internal/infra"
)

func expect(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestOffsetsCountUTF16Units(t *testing.T) {
	text := dom.NewDocument(nil).CreateText("a🌠b")
	tail, _ := chardata.Split(text, 2)
	expect(t, [][]uint16{{'a', 0xD83C}, {0xDF20, 'b'}}, [][]uint16{infra.UTF16(text.Data()), infra.UTF16(tail.Data())})
	expect(t, nil, chardata.Replace(text, 2, 0, tail.Data()))
	expect(t, "a🌠b", text.Data())
}
