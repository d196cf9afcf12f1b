package transform

import (
	"math"
	"testing"
)

func expectNear(t *testing.T, got, want []float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(got[i]-want[i]) < 1e-12) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestRotationIsChromiums(t *testing.T) {
	m := Rotation(1, 1, 0, 30)
	expectNear(t, m.Elements[:], []float64{
		0.9330127018922193, 0.06698729810778063, -0.3535533905932737, 0,
		0.06698729810778063, 0.9330127018922193, 0.3535533905932737, 0,
	})
}

func TestAnInverseUndoesItsMatrix(t *testing.T) {
	m := Translation(1, 2, 3).Times(Rotation(1, 2, 3, 40)).Times(Scale(2, 3, 4, Point{5, 6, 7})).Times(Skew(10, 20))
	m.Elements[3] = 0.25
	product := m.Times(m.Inverse())
	identity := Identity()
	expectNear(t, product.Elements[:], identity.Elements[:])
	if none := Scale(0, 1, 1, Point{}).Inverse(); !none.Is3D || !math.IsNaN(none.Elements[0]) {
		t.Errorf("got %v", none)
	}
}
