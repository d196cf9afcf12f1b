package structured

import "testing"

func TestMeasureCountsASharedObjectOnce(t *testing.T) {
	buffer := &Object{Slots: Buffer{Bytes: []byte("0123456789")}, Shared: true}
	root := &Object{Shared: true}
	root.Entries = []Entry{{"self", root}, {"a", buffer}, {"b", &Object{Slots: View{Buffer: buffer}}}}
	values, bytes := Measure(root)
	if values != 8 || bytes != 8*valueSize+len("selfab")+10 {
		t.Errorf("got %d values in %d bytes", values, bytes)
	}
}

func TestEntriesOfAMapAreNotProperties(t *testing.T) {
	entries := []Entry{{"a", 1.0}}
	if v, _ := (&Object{Entries: entries}).Property("a"); v != 1.0 {
		t.Errorf("an ordinary object has %v", v)
	}
	if v, ok := (&Object{Slots: Map{}, Entries: entries}).Property("a"); ok {
		t.Errorf("a map has %v", v)
	}
}
