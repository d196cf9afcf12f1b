package box_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// feed returns a page of posts with about so many boxes: each post has 20, with flex, grid, a table and wrapped text.
func feed(boxes int) string {
	const boxesPerPost = 20
	var page strings.Builder
	page.WriteString(`<style>article { display: flex; gap: 8px }
		.tags { display: grid; grid-template-columns: 1fr 1fr }</style>`)
	for i := range boxes / boxesPerPost {
		fmt.Fprintf(&page, `<article><canvas width=40 height=40></canvas><div style="flex: 1"><h3 id=t%d>Post %d</h3>`+
			`<p>The loop takes a task from one of its queues, runs it, and <em>then</em> runs every microtask before `+
			`it thinks of rendering at all, however long that takes.</p><div class=tags><b>one</b><b>two</b></div>`+
			`<table><tr><td>%d<td></table></div></article>`, i, i, i)
	}
	return page.String()
}

var sizes = []int{1000, 5000, 10000, 50000}

// BenchmarkFirstLayout includes the cascade. Its time for each box should not grow with the page.
func BenchmarkFirstLayout(b *testing.B) {
	for _, size := range sizes {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for range b.N {
				b.StopTimer()
				w := open(b, feed(size))
				b.StartTimer()
				w.View.Boxes()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/box")
		})
	}
}

// BenchmarkLocalChange changes one title and measures it. The post keeps its height, so no other is touched.
func BenchmarkLocalChange(b *testing.B) { benchmarkChange(b, "Short", "Not so short") }

// BenchmarkChangeOfHeight makes one title wrap, so that the posts below it are moved, though not laid out.
func BenchmarkChangeOfHeight(b *testing.B) { benchmarkChange(b, "Short", strings.Repeat("long ", 40)) }

func benchmarkChange(b *testing.B, titles ...string) {
	for _, size := range sizes {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			w := open(b, feed(size))
			title := w.Document.ElementByID("t20")
			w.View.Boxes()
			for i := 0; b.Loop(); i++ {
				title.FirstChild().SetTextContent(titles[i%len(titles)])
				w.View.Peek(title).Bounds()
			}
		})
	}
}
