package loopsim_test

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/core"
)

var rounds = flag.Uint64("rounds", 1, "how many seeds the random tests try")

// The page calls every member of every interface with arguments of the wrong type, and with ones that change the page
// when they are read.
func TestWrongArguments(t *testing.T) {
	for seed := range *rounds {
		page, err := loopsim.Load(t.Context(), os.DirFS("testdata"), "wrong-arguments.html", loopsim.Options{
			Seed: seed,
		})
		if err != nil {
			t.Fatal(err)
		}
		err = page.Run(2 * time.Second)
		_, isLimit := errors.AsType[*core.LimitError](err)
		if !isLimit && (err != nil || !strings.Contains(strings.Join(page.Console(), ""), "every member was called")) {
			t.Errorf("seed %d: the page did not get to its end: %v, %v", seed, err, page.Errors())
		}
		page.Close()
	}
}

// FuzzPage feeds text to every parser that a page reaches: HTML, selectors, CSS, easings, import maps and scripts.
func FuzzPage(f *testing.F) {
	for _, text := range []string{
		`<table><script>document.write("<td>")</script>`, `a:not(:nth-child(2n+1 of b)) > [c|=d i]`,
		`display: grid; grid-template-columns: repeat(2, minmax(0, 1fr))`,
		`@layer a { @media (1px < width) { p { & > b { width: calc(1px * var(--a, 2)) } } } }`, `linear(0, 1 50% 60%)`,
		`translate(1px) rotate(2deg)`,
		`@keyframes k { to { top: 1px } } p { animation: k 1s steps(2); transition: all 1s }`,
		`for await (const a of b) break`, `{"imports":{"a/":"./"}}`,
	} {
		f.Add(text)
	}
	const user = `<p><b>x</b></p><script type="module">
		const text = await (await fetch('text')).text();
		const p = document.querySelector('p');
		const add = (tag, more) => p.after(Object.assign(document.createElement(tag), more));
		for (const use of [
			() => p.matches(text),
			() => matchMedia(text).matches,
			() => CSS.supports(text),
			() => p.style.cssText = text,
			() => new DOMMatrix(text),
			() => add('style', { textContent: text }),
			() => add('script', { type: 'importmap', text }),
			() => add('div', { innerHTML: text }),
			() => p.animate({ transform: [text, 'none'], boxShadow: ['none', text], width: [text, '1px'] }, 50),
			() => p.animate(null, { easing: text }),
			() => add('script', { text: 'if (0) async () => {' + text + '}' }),
			() => document.cookie = text,
			() => new DOMParser().parseFromString(text, 'text/xml'),
		]) try { use(); p.getBoundingClientRect(); getComputedStyle(p).border; } catch {}
		console.log('survived');
	</script>`
	f.Fuzz(func(t *testing.T, text string) {
		files := fstest.MapFS{
			"user.html": {Data: []byte(user)},
			"text":      {Data: []byte(text)},
			"text.html": {Data: []byte(text)},
		}
		for _, name := range []string{"text.html", "user.html"} {
			page, err := loopsim.Load(t.Context(), files, name, loopsim.Options{Limits: loopsim.Limits{Steps: 100_000}})
			if err != nil {
				continue
			}
			if err := page.Run(100 * time.Millisecond); err == nil && name == "user.html" && len(page.Console()) == 0 {
				t.Errorf("the page did not get to its end: %v", page.Errors())
			}
			page.Close()
		}
	})
}

func runScript(ctx context.Context, script string) ([]string, error) {
	page, err := loopsim.Load(ctx, fstest.MapFS{"page.js": {Data: []byte(script)}}, "page.js", loopsim.Options{})
	if err != nil {
		return nil, err
	}
	defer page.Close()
	err = page.Run(200 * time.Millisecond)
	return page.Console(), err
}

const busyPage = `
	setTimeout(() => { // late, since it spins until the run ends
		new Worker('data:text/javascript,postMessage(Math.random()); for (;;) performance.now();')
			.onmessage = (e) => console.log(e.data);
	}, 190 - performance.now());
	for (let i = 0; i < 2000; i++) document.body.append(document.createElement('p'));
	setTimeout(() => console.log(document.body.offsetHeight, performance.now(), (1e6).toLocaleString()), 10);
	setTimeout(() => { throw new Error(); }, 1e6);`

func TestPagesRunSideBySide(t *testing.T) {
	alone, err := runScript(t.Context(), busyPage)
	if err != nil || len(alone) != 2 {
		t.Fatal(alone, err)
	}
	var running sync.WaitGroup
	for range 4 {
		running.Go(func() {
			if got, err := runScript(t.Context(), busyPage); err != nil || !cmp.Equal(alone, got) {
				t.Errorf("got %q and %v, want %q", got, err, alone)
			}
		})
	}
	running.Wait()
}

func TestAClosedPageLeavesNothingBehind(t *testing.T) {
	script := strings.Replace(busyPage, "for (;;) performance.now();", "setInterval(() => {}, 50)", 1)
	measure := func(pages int) (goroutines int, heap uint64) {
		for range pages {
			if _, err := runScript(t.Context(), script); err != nil {
				t.Fatal(err)
			}
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return runtime.NumGoroutine(), stats.HeapAlloc
	}
	goroutines, heap := measure(1)
	// One page that stayed would be over a megabyte.
	if after, grown := measure(10); after > goroutines || grown > heap+500_000 {
		t.Errorf("goroutines went from %d to %d, and the heap from %d to %d", goroutines, after, heap, grown)
	}
}

func TestAPageCannotLeaveItsRoot(t *testing.T) {
	outside := t.TempDir()
	folder := filepath.Join(outside, "site")
	secret := filepath.Join(outside, "secret.js")
	page := `<script type="module">
		for (const url of [
			'../secret.js', '/%2e%2e/secret.js', '/..%2fsecret.js', '/..\\\\secret.js', 'link.js', 'up/secret.js',
			'file://` + filepath.ToSlash(secret) + `', 'own.js',
		]) {
			const fetched = await fetch(url).then((r) => r.ok, () => false);
			console.log(fetched, await import(new URL(url, location)).then(() => true, () => false));
		}
	</script>`
	err := errors.Join(
		os.CopyFS(outside, fstest.MapFS{"secret.js": {}, "site/own.js": {}, "site/page.html": {Data: []byte(page)}}),
		os.Symlink(secret, filepath.Join(folder, "link.js")),
		os.Symlink("..", filepath.Join(folder, "up")),
	)
	if err != nil {
		t.Skip(err)
	}
	root, _ := os.OpenRoot(folder)
	p, err := loopsim.Load(t.Context(), root.FS(), "page.html", loopsim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	_ = p.Run(time.Minute)
	if diff := cmp.Diff(strings.Repeat("false false,", 7)+"true true", strings.Join(p.Console(), ",")); diff != "" {
		t.Error(diff)
	}
}
