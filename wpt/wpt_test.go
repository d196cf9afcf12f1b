package wpt_test

import (
	"fmt"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/loopsim/loopsim"
	"github.com/loopsim/loopsim/wpt"
	"github.com/loopsim/loopsim/wpt/wpttest"
)

// TestCheckout runs a real checkout, which is not part of the project.
func TestCheckout(t *testing.T) {
	root := os.Getenv("WPT_ROOT")
	if root == "" {
		t.Skip("set WPT_ROOT to a checkout of web-platform-tests")
	}
	text, _ := os.ReadFile("expectations.txt")
	expected, err := wpt.ParseExpectations(string(text))
	if err != nil {
		t.Fatal(err)
	}
	wpttest.Run(t, wpt.Runner{Root: os.DirFS(root)}, expected)
}

// harness has just enough of testharness.js's interface to test the runner with.
const harness = `
	const tests = [], onResult = [], onCompletion = [];
	function setup() {}
	function add_result_callback(f) { onResult.push(f) }
	function add_completion_callback(f) { onCompletion.push(f) }
	function result(test) { tests.push(test); onResult.forEach((f) => f(test)) }
	function check(name, ok) { result({name, status: ok ? 0 : 1, message: ok ? null : 'wrong'}) }
	function done() { self.document ? onCompletion.forEach((f) => f(tests, {status: 0})) : postMessage(tests) }
	function fetch_tests_from_worker(worker) { worker.onmessage = (e) => { e.data.forEach(result); done() } }`

func checkout(files map[string]string) fstest.MapFS {
	root := fstest.MapFS{"resources/testharness.js": {Data: []byte(harness)}}
	for name, text := range files {
		root[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return root
}

const head = `<script src=/resources/testharness.js></script><script src=/resources/testharnessreport.js></script>`

func TestRunner(t *testing.T) {
	root := checkout(map[string]string{
		"a/both.any.js": "// META: script=support/helper.js\r\n// META: variant=?x\n" +
			"check(helper + location.search, GLOBAL.isWindow()); if (self.document) done()",
		"a/support/helper.js":   "const helper = 'helped'",
		"a/support/ignore.html": head,
		"a/reference.html":      "<p>no harness",
		"a/only.any.js":         "// META: global=serviceworker",
		"b/click.html": head + `<script src=/resources/testdriver.js></script>
			<script src=/resources/testdriver-vendor.js></script>
			<button id=b onclick="check('trusted', event.isTrusted)"></button>
			<script>test_driver.click(b).then(done)</script>`,
		"b/forever.window.js": "check('before', true); for (;;);",
		"b/silent.window.js":  "setInterval(() => {}, 1000)",
		"b/slow.html": head +
			`<script src="../a/support/helper.js?pipe=trickle(d2)"></script>
			<script>check('late', performance.now() > 2000); done()</script>`,
		"b/throws.window.js": "nope",
	})
	tests, err := wpt.Find(root, "a", "/b/", "b/click.html")
	if err != nil {
		t.Fatal(err)
	}
	runner := wpt.Runner{Root: root, Options: loopsim.Options{Limits: loopsim.Limits{Steps: 1e6}}}
	var got []string
	for _, r := range runner.RunAll(t.Context(), tests, nil) {
		got = append(got, fmt.Sprint(r.Test, " ", r.Status, r.Subtests))
	}
	if diff := cmp.Diff([]string{
		"/a/both.any.html?x OK[{helped?x PASS }]", "/a/both.any.worker.html?x OK[{helped?x FAIL wrong}]",
		"/b/click.html OK[{trusted PASS }]", "/b/forever.window.html TIMEOUT[{before PASS }]",
		"/b/silent.window.html TIMEOUT[]",
		"/b/slow.html OK[{late PASS }]", "/b/throws.window.html ERROR[]",
	}, got); diff != "" {
		t.Error(diff)
	}
	for _, path := range []string{"missing", "a/reference.html", "../a"} {
		if _, err := wpt.Find(root, path); err == nil {
			t.Errorf("%s was accepted", path)
		}
	}
}

func TestATestThatHangsTheModelTimesOut(t *testing.T) {
	runner := wpt.Runner{Root: checkout(map[string]string{"t.window.js": "for (;;);"}), RealTime: 10 * time.Millisecond}
	if r := runner.Run(t.Context(), wpt.Test{ID: "/t.window.html"}); r.Status != wpt.Timeout {
		t.Errorf("got %+v", r)
	}
}

func ExampleExpectations_Surprises() {
	expected, _ := wpt.ParseExpectations(`
		# A comment
		dom/a.html "one"
		dom/a.html "two"`)
	for _, surprise := range expected.Surprises(wpt.Result{Test: "/dom/a.html", Status: wpt.OK, Subtests: []wpt.Subtest{
		{Name: "one", Status: wpt.Fail},
		{Name: "two", Status: wpt.Pass},
		{Name: "three", Status: wpt.Fail, Message: "wrong"},
	}}) {
		fmt.Println(surprise)
	}
	// Output:
	// "two" passes, and is listed as failing
	// FAIL "three": wrong
}

func TestConventions(t *testing.T) {
	const driver = head + `<script src=/resources/testdriver.js></script>`
	const get = `const get = (url) => { const x = new XMLHttpRequest(); ` +
		`x.open('GET', url, false); x.send(); return x };`
	tests := []struct {
		name  string
		files map[string]string
		want  []string
	}{
		{"variants in any quotes", map[string]string{
			"t.html": `<meta content='?a="1"' name="variant"><META NAME=variant CONTENT=#b>` +
				`<!-- <meta name=variant> -->` +
				head + `<script>check(location.search + location.hash, true); done()</script>`,
			"u.window.js": "\uFEFF// META: variant=\"?c\"\r\n//META:variant=\ncheck(location.search, true); done()",
		}, []string{`/t.html?a="1" ?a=%221%22`, "/t.html#b #b", "/u.window.html?c ?c", "/u.window.html "}},
		{"globals", map[string]string{
			"t.any.js": "// META: global=window-module, sharedworker\ncheck(String(this), true); done()",
		}, []string{"/t.any.window-module.html undefined"}},
		{"substitution", map[string]string{
			"t.sub.html": `<meta name=variant content=?x=1>` + head + `<script src="s.js?pipe=sub&y=2"></script><script>
				check('{{host}}:{{ports[http][0]}} {{domains[www]}} {{$v:GET[x]}}{{$v}} {{location[path]}} ' + y, true);
				done()</script>`,
			"s.js": "var y = {{GET[y]}}",
		}, []string{"/t.sub.html?x=1 localhost:80 www.localhost 11 /t.sub.html 2"}},
		{"headers and pipes", map[string]string{
			"t.window.js": get + `
				for (const url of ['d/a', 'd/b', 'd/b?pipe=header(Content-Type,a/b;c=d\\,e)|status(201)|slice(1,3)']) {
					const x = get(url);
					check([x.status, x.getResponseHeader('content-type'), x.response].join(' '), true);
				}
				done()`,
			"u.window.js": get + `const x = get('d/b?pipe=header(X-A,1)|header(x-a,2)|trickle(1:d1:r2)');
				check([x.getResponseHeader('x-a'), x.response, Math.floor(performance.now() / 1000)].join(' '), true);
				done()`,
			"d/__dir__.headers": "Content-Type: text/dir\r\n", "d/b.headers": "\uFEFFcontent-type: text/own",
			"d/a": "a", "d/b": "0123",
		}, []string{
			"/t.window.html 200 text/dir a", "/t.window.html 200 text/own 0123", "/t.window.html 201 a/b;c=d,e 12",
			"/u.window.html 1, 2 0123 4",
		}},
		{"input in shadow roots and frames", map[string]string{
			"t.html": driver + `<p id=host></p><iframe srcdoc="<input id=framed>"></iframe><script>
				const root = host.attachShadow({mode: 'closed'});
				root.innerHTML = '<span></span><input id=deep>';
				root.firstChild.attachShadow({mode: 'open'}).innerHTML = '<i></i><input id=decoy>';
				const note = (e) => check([e.type, e.target.id, e.key, e.shiftKey].join(' '), true);
				onload = async () => {
					root.addEventListener('click', note);
					root.addEventListener('keydown', note);
					frames[0].onclick = note;
					await new test_driver.click(root.lastChild);
					await test_driver.send_keys(root.lastChild, '\uE008a');
					const origin = frames[0].framed;
					await new test_driver.Actions().pointerMove(0, 0, {origin}).pointerDown().pointerUp().send();
					done();
				}</script>`,
		}, []string{
			"/t.html click deep  false", "/t.html keydown deep Shift true", "/t.html keydown deep a true",
			"/t.html click framed  false",
		}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			root := checkout(test.files)
			found, err := wpt.Find(root)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, r := range (wpt.Runner{Root: root}).RunAll(t.Context(), found, nil) {
				for _, s := range r.Subtests {
					got = append(got, r.Test+" "+s.Name)
				}
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
