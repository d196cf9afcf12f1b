package font

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/loopsim/loopsim/internal/css/font/woff2"
)

func read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("../../../wpt/testdata/browser/support/fonts/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func faceOf(t *testing.T, descriptors, name string) *Face {
	t.Helper()
	face := &Face{}
	face.Describe(ParseDescriptors(descriptors))
	if name != "" {
		var err error
		if face.File, err = Parse(read(t, name)); err != nil {
			t.Fatal(err)
		}
	}
	return face
}

// The sizes are those of one line of a block in Chromium 156.
func TestSizesAreChromiums(t *testing.T) {
	var set Set
	set.SetFaces([]*Face{
		faceOf(t, "font-family: I", "inter.woff2"),
		faceOf(t, "font-family: V; font-weight: 100 900", "inter-greek-variable.woff2"),
		faceOf(t, `font-family: O; size-adjust: 110%; ascent-override: 90%; line-gap-override: 10%;
			font-feature-settings: "tnum"`, "inter.woff2"),
	})
	for _, c := range []struct {
		families      string
		size, weight  float64
		italic        bool
		text          string
		width, height float64
	}{
		{"serif", 16, 400, false, "The Quick office, 1.5", 137, 18},
		{"Arial", 13.3333, 700, false, "AVAST Wavy fjord", 114.55, 15},
		{"Arial", 100, 400, false, "11", 111.23, 115},
		{"Times", 21, 700, true, "To Yield, Travel", 135.14, 25},
		{"monospace", 13, 700, false, "if (a) b();", 86.09, 15},
		{"Courier New", 14, 400, true, "if (a) b();", 92.42, 16},
		{"system-ui", 14, 400, false, "Type AV office", 97.73, 16},
		{"Nothing, sans-serif", 11, 300, false, "Жизнь и Γεια", 65.19, 12},
		{"I", 16, 400, false, "The AVAST fjord => 1,234", 189.88, 20},
		{"I", 27.5, 700, true, "Synthetic", 122.02, 34},
		{"O", 20, 400, false, "111 AV", 77.56, 27},
		{"V", 14, 400, false, "Γειασου", 52.92, 17},
		{"V", 14, 800, false, "Γειασου", 55.91, 17},
		{"V", 32, 250, false, "Γειασου", 105.95, 39},
	} {
		f := set.Font(Description{Families: c.families, Size: c.size, Weight: c.weight, Italic: c.italic})
		if width := f.Width(c.text); math.Abs(width-c.width) > 0.05 || f.LineHeight() != c.height {
			t.Errorf("%v: got %v by %v", c, width, f.LineHeight())
		}
	}
}

func TestMatching(t *testing.T) {
	descriptors := []string{
		"font-weight: 300", "font-weight: 500", "font-weight: 600 800", "font-style: italic", "font-stretch: 75%",
	}
	var set Set
	var faces []*Face
	for _, d := range descriptors {
		faces = append(faces, faceOf(t, "font-family: F;"+d, ""))
	}
	set.SetFaces(faces)
	for d, want := range map[Description]string{
		{Weight: 400}:               "font-weight: 500",
		{Weight: 350}:               "font-weight: 300",
		{Weight: 100}:               "font-weight: 300",
		{Weight: 510}:               "font-weight: 600 800",
		{Weight: 900}:               "font-weight: 600 800",
		{Weight: 900, Italic: true}: "font-style: italic",
		{Weight: 700, Width: 95}:    "font-stretch: 75%",
		{Weight: 700, Width: 110}:   "font-weight: 600 800",
	} {
		if got := descriptors[slices.Index(faces, set.Match("f", d)[0])]; got != want {
			t.Errorf("%+v: got %q, want %q", d, got, want)
		}
	}
}

func TestOnlyTheFacesThatTextNeedsAreWanted(t *testing.T) {
	latin := faceOf(t, "font-family: F; unicode-range: U+0-FF", "")
	greek := faceOf(t, "font-family: F; unicode-range: U+3??", "")
	var wanted []*Face
	set := Set{Wanted: func(face *Face) { wanted = append(wanted, face) }}
	cyrillic := faceOf(t, "font-family: F; unicode-range: U+4??", "")
	set.SetFaces([]*Face{latin, greek, cyrillic, faceOf(t, "font-family: G", "")})
	set.Font(Description{Families: "F, G", Size: 16, Weight: 400}).Need("aγ")
	if !slices.Equal(slices.Compact(wanted), []*Face{latin, greek}) {
		t.Errorf("got %v", wanted)
	}
}

func TestDescriptors(t *testing.T) {
	for _, c := range [][3]string{
		{"font-family", "My  Font", `"My Font"`},
		{"font-family", "'Plain'", "Plain"},
		{"font-family", "serif", ""},
		{"font-weight", "BOLD", "bold"},
		{"font-weight", "1 2 3", ""},
		{"font-weight", "inherit", ""},
		{"size-adjust", "90.0%", "90%"},
		{"size-adjust", "-1%", ""},
		{"unicode-range", "u+4??, U+00a0", "U+400-4FF, U+A0"},
		{"unicode-range", "U+5-1", ""},
		{"src", `url(a) format(svg), url('b') format(woff2), local(C)`, `url("b") format("woff2"), local("C")`},
		{"src", "url(a) tech(incremental)", ""},
		{"color", "red", ""},
	} {
		if got := ParseDescriptor(c[0], c[1]); got != c[2] {
			t.Errorf("%s: %s gives %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

// The WOFF file has the same glyphs, with the boxes that WOFF2 leaves to be computed from their points.
func TestWOFF2KeepsExtents(t *testing.T) {
	file := faceOf(t, "", "inter-greek.woff2").File
	got := font.NewFace(file.Font)
	want := font.NewFace(faceOf(t, "", "inter-greek.woff").File.Font)
	count := 0
	for characters := want.Cmap.Iter(); characters.Next(); count++ {
		r, glyph := characters.Char()
		a := file.extents(got, r)
		b, _ := want.GlyphExtents(glyph)
		if a != b || got.HorizontalAdvance(glyph) != want.HorizontalAdvance(glyph) {
			t.Errorf("%U: got %v, want %v", r, a, b)
		}
	}
	if count < 50 {
		t.Errorf("only %d characters were compared", count)
	}
}

func TestShaperStillMissesRanges(t *testing.T) {
	mended := faceOf(t, "font-family: Mended", "inter.woff2")
	data, _ := woff2.Decode(read(t, "inter.woff2"), maxFileSize)
	loader, _ := opentype.NewLoader(bytes.NewReader(data))
	plain, _ := font.NewFont(loader)
	var set Set
	set.SetFaces([]*Face{mended, {Family: "Plain", File: &File{Font: plain}}})
	width := func(family string) float64 { return set.Font(Description{Families: family, Size: 100}).Width("AV") }
	if width("Plain") == width("Mended") {
		t.Error("the library kerns the pair by itself now, so listCoverages can go")
	}
}

func measureDamaged(data []byte) {
	if file, err := Parse(data); err == nil {
		var set Set
		set.SetFaces([]*Face{{Family: "F", File: file}})
		f := set.Font(Description{Families: "F", Size: 16, Weight: 650})
		f.Width("AV Γειά σου")
		f.Ink('ά')
	}
}

func TestDamagedFiles(t *testing.T) {
	unpacked, err := woff2.Decode(read(t, "inter-greek-variable.woff2"), maxFileSize)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, whole := range [][]byte{unpacked, read(t, "inter-greek.woff"), read(t, "inter-greek.woff2")} {
		if _, err := Parse(whole[:40]); err == nil {
			t.Error("a file that is cut short was read")
		}
		for range 100 {
			data := slices.Clone(whole)
			for range 8 {
				data[random.IntN(1+random.IntN(len(data)))] = byte(random.Int())
			}
			measureDamaged(data)
		}
	}
	if _, err := woff2.Decode(read(t, "inter.woff2"), 1000); err == nil {
		t.Error("a file beyond the limit was unpacked")
	}
}

func FuzzParse(f *testing.F) {
	unpacked, _ := woff2.Decode(read(f, "inter-greek.woff2"), maxFileSize)
	f.Add(unpacked)
	f.Add(read(f, "inter-greek.woff2"))
	f.Fuzz(func(_ *testing.T, data []byte) { measureDamaged(data) })
}

func TestRunsShareTheTablesOfAFile(t *testing.T) {
	const descriptors, name = "font-family: V; font-weight: 100 900", "inter-greek-variable.woff2"
	faceOf(t, descriptors, name)
	first := faceOf(t, descriptors, name)
	width := func(face *Face, weight float64) float64 {
		var set Set
		set.SetFaces([]*Face{face})
		return set.Font(Description{Families: "V", Size: 16, Weight: weight}).Width("Αλφάβητο")
	}
	var runs sync.WaitGroup
	for weight := 100.0; weight < 900; weight += 100 {
		face := faceOf(t, descriptors, name)
		if face.File == first.File || face.File.Font != first.File.Font {
			t.Fatal("want a file of its own, with the same tables")
		}
		want := width(first, weight)
		runs.Go(func() {
			if got := width(face, weight); got != want {
				t.Errorf("weight %v: the width is %v, want %v", weight, got, want)
			}
		})
	}
	runs.Wait()
}
