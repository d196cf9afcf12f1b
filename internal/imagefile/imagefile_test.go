package imagefile_test

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"testing"

	"github.com/loopsim/loopsim/internal/imagefile"
)

func box(name, contents string) string {
	return "\x00\x00\x00" + string([]byte{byte(8 + len(contents))}) + name + contents
}

// samples are all 7 pixels wide and 5 high.
func samples() map[string]string {
	var asPNG, asGIF, asJPEG, onItsSide bytes.Buffer
	picture := image.NewGray(image.Rect(0, 0, 7, 5))
	_ = png.Encode(&asPNG, picture)
	_ = gif.Encode(&asGIF, picture, nil)
	_ = jpeg.Encode(&asJPEG, picture, nil)
	_ = jpeg.Encode(&onItsSide, image.NewGray(image.Rect(0, 0, 5, 7)), nil)
	const exif = "\xff\xe1\x00\x1eExif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01" +
		"\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	const webP = "RIFF\x00\x00\x00\x00WEBP"
	const zeros = "\x00\x00\x00\x00"
	extents := box("ispe", zeros+"\x00\x00\x00\x07\x00\x00\x00\x05")
	return map[string]string{
		"PNG": asPNG.String(), "GIF": asGIF.String(), "JPEG": asJPEG.String(),
		"turned JPEG":   "\xff\xd8" + exif + onItsSide.String()[2:],
		"lossy WebP":    webP + "VP8 " + zeros + "\x00\x00\x00\x9d\x01\x2a\x07\x00\x05\x00",
		"lossless WebP": webP + "VP8L" + zeros + "\x2f\x06\x00\x01\x00",
		"extended WebP": webP + "VP8X" + zeros + zeros + "\x06\x00\x00\x04\x00\x00",
		"BMP":           "BM" + zeros + zeros + zeros + "\x28\x00\x00\x00\x07\x00\x00\x00\xfb\xff\xff\xff",
		"ICO":           "\x00\x00\x01\x00\x01\x00\x07\x05\x00\x00" + zeros + zeros + zeros,
		"AVIF":          box("ftyp", "avif"+zeros) + box("meta", zeros+box("iprp", box("ipco", extents))),
	}
}

func TestRasterSizes(t *testing.T) {
	for format, file := range samples() {
		want := imagefile.Header{Width: 7, Height: 5, Ratio: 1.4}
		if got, ok := imagefile.Read([]byte(file), "text/plain"); !ok || got != want {
			t.Errorf("%s: got %+v, %v", format, got, ok)
		}
	}
}

func TestFilesWithNoSize(t *testing.T) {
	for file, shown := range map[string]bool{"": false, "<html>": false, "GIF89a": false, "\xff\x0a": true} {
		if got, ok := imagefile.Read([]byte(file), "image/png"); ok != shown || got.Unreadable != shown {
			t.Errorf("%q: got %+v, %v", file, got, ok)
		}
	}
}

// The sizes are Chromium's.
func TestVectorSizes(t *testing.T) {
	for attributes, want := range map[string]string{
		``:                               "300 150",
		`viewBox="0 0 10 20"`:            "75 150",
		`viewBox="0,0,40,10"`:            "300 75",
		`width="50"`:                     "50 150",
		`width="50" viewBox="0 0 10 20"`: "50 100",
		`width="2em" height="1in"`:       "32 96",
		`width="0" height="0"`:           "0 0",
		`width="100%" height="100%" viewBox="0 0 10 20"`: "75 150",
		`viewBox="0 0 10 20" preserveAspectRatio="none"`: "300 150",
	} {
		file := `<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" ` + attributes + `/>`
		header, ok := imagefile.Read([]byte(file), "image/svg+xml")
		if got := fmt.Sprint(header.DefaultSize()); !ok || got != want {
			t.Errorf("%s: got %s, want %s", attributes, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range samples() {
		for length := range min(len(file), 64) {
			f.Add([]byte(file[:length]))
		}
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if h, ok := imagefile.Read(file, ""); ok && !h.Unreadable && min(h.Width, h.Height) <= 0 {
			t.Errorf("got %+v", h)
		}
	})
}
