package loopsim_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/agent/node"
)

const nodePrelude = `const fs = require('fs'), zlib = require('zlib'), crypto = require('crypto');
	const megabyte = Buffer.alloc(1e6), kept = [];
	const times = (count, step) => { for (let i = 0; i < count; i++) step(i); };
`

func smallNode() loopsim.Options {
	options := smallMemory
	options.Node = node.Node24()
	return options
}

func TestTheMemoryLimitCoversNodesModules(t *testing.T) {
	for name, step := range map[string]string{
		"written files":      `fs.writeFileSync('f' + i, megabyte)`,
		"lengthened files":   `fs.ftruncateSync(fs.openSync('f' + i, 'w'), 1e6)`,
		"copies":             `i ? fs.copyFileSync('f', 'f' + i) : fs.writeFileSync('f', megabyte)`,
		"copies on the pool": `i ? fs.copyFile('f', 'f' + i, () => {}) : fs.writeFileSync('f', megabyte)`,
		"compressors":        `kept.push(zlib.createGzip())`,
		"decompressors":      `times(5, () => kept.push(zlib.createGunzip()))`,
		"a message of GCM": `kept[0] ??= crypto.createCipheriv('aes-128-gcm', Buffer.alloc(16), Buffer.alloc(12));
			kept[0].update(megabyte)`,
	} {
		t.Run(name, func(t *testing.T) {
			wantOutOfMemory(t, nodePrelude+"times(40, (i) => {"+step+"})", smallNode())
		})
	}
}

func TestWhatNodesModulesLetGoDoesNotCount(t *testing.T) {
	for name, step := range map[string]string{
		"replaced files":  `fs.writeFileSync('f', megabyte)`,
		"removed files":   `fs.writeFileSync('f' + i, megabyte); fs.unlinkSync('f' + i)`,
		"finished codecs": `zlib.gunzipSync(zlib.gzipSync('a'))`,
		"ciphers":         `crypto.createCipheriv('aes-128-gcm', Buffer.alloc(16), Buffer.alloc(12)).update(megabyte)`,
	} {
		t.Run(name, func(t *testing.T) {
			page := loadScript(t, nodePrelude+"times(40, (i) => {"+step+"})", smallNode())
			if err := page.Run(time.Minute); err != nil || len(page.Errors()) > 0 {
				t.Error(err, page.Errors())
			}
		})
	}
}

func TestNodesOpenSocketsAreLimited(t *testing.T) {
	options := loopsim.Options{Node: node.Node24(), Limits: loopsim.Limits{Requests: 40}}
	const server = `const net = require('net'), server = net.createServer((socket) => socket.resume()).listen(80);`
	for _, script := range []string{
		`for (;;) net.connect(80)`,
		`const next = () => net.connect(80, next); next()`,
		`for (;;) net.createServer().listen(0)`,
	} {
		wantLimit(t, server+script, options, "too many sockets: over 40 are open")
	}
	page := loadScript(t, server+`const next = (left) => left ? net.connect(80).end().on('close', () => next(left - 1))
		: server.close(() => console.log('done'));
		next(50)`, options)
	if err := page.Run(time.Minute); err != nil || !slices.Equal(page.Console(), []string{"done"}) {
		t.Error(err, page.Console())
	}
}

func TestNodesRunawaysStopWithTheContext(t *testing.T) {
	for name, script := range map[string]string{
		"a flowing stream": `new (require('stream').Readable)({ read() { this.push('x'); } }).resume()`,
		"file calls":       `const next = () => fs.stat('.', next); next()`,
		"hashing":          `for (const hash = crypto.createHash('md5'); ; ) hash.update(megabyte)`,
		"a worker":         `new (require('worker_threads').Worker)('for (let i = 0; ; i++);', { eval: true })`,
		"requests": `const http = require('http'), next = () => http.get({ port: 80 }, (r) => next(r.resume()));
			http.createServer((_, response) => response.end()).listen(80, next)`,
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			files := fstest.MapFS{"main.js": {Data: []byte(nodePrelude + script)}}
			options := loopsim.Options{Node: node.Node24()}
			page, err := loopsim.Load(ctx, files, "main.js", options)
			if err != nil {
				t.Fatal(err)
			}
			defer page.Close()
			time.AfterFunc(200*time.Millisecond, cancel)
			if err := page.Run(time.Hour); !errors.Is(err, context.Canceled) {
				t.Error(err, page.Errors())
			}
		})
	}
}

// os.DirFS follows any link, so only the model keeps the script in.
func TestNodeReadsNothingOutsideTheRoot(t *testing.T) {
	const script = `const fs = require('fs'), { Worker } = require('worker_threads');
		const ways = [
			fs.readFileSync, fs.statSync, fs.realpathSync, require,
			(path) => fs.cpSync(path, 'copy', { dereference: true, force: true }),
			(path) => { fs.rmSync('own', { force: true }); fs.symlinkSync(path, 'own'); fs.readFileSync('own'); },
			(path) => new Promise((ok, fail) => new Worker(path).on('error', fail).on('exit', ok)),
		];
		(async () => {
			for (const folder of ['./inside', '..', '/..', './up', './absolute', './inside/top/..', './indirect']) {
				const name = folder === './inside' ? 'file.js' : 'outside.js';
				let found = 0;
				for (const way of ways) try { await way(folder + '/' + name); found++; } catch {}
				if (found) console.log(folder, found);
			}
			console.log('done');
		})();`
	outside := t.TempDir()
	root := filepath.Join(outside, "root")
	err := errors.Join(
		os.MkdirAll(filepath.Join(root, "inside"), 0o700),
		os.WriteFile(filepath.Join(outside, "outside.js"), nil, 0o600),
		os.WriteFile(filepath.Join(root, "inside", "file.js"), nil, 0o600),
		os.WriteFile(filepath.Join(root, "main.js"), []byte(script), 0o600),
	)
	if err != nil {
		t.Fatal(err)
	}
	links := map[string]string{"up": "..", "absolute": outside, "inside/top": "..", "indirect": "inside/top/.."}
	for name, target := range links {
		if err := os.Symlink(target, filepath.Join(root, name)); err != nil {
			t.Skip(err)
		}
	}
	page, err := loopsim.Load(t.Context(), os.DirFS(root), "main.js", loopsim.Options{Node: node.Node24()})
	if err != nil {
		t.Fatal(err)
	}
	defer page.Close()
	if err := page.Run(time.Minute); err != nil || !slices.Equal(page.Console(), []string{"./inside 7", "done"}) {
		t.Error(err, page.Console(), page.Errors())
	}
}
