const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const path = require('path'), url = require('url'), qs = require('querystring'), punycode = require('punycode');
const json = (f) => show(() => JSON.stringify(f()));
for (const p of ['', '.', '..', '/', '/a//b/', 'a/../../b', '.a', 'a.', '/a.b.c', 'a/./', 'a//b']) {
  json(() => [path.normalize(p), path.dirname(p), path.basename(p), path.extname(p), path.parse(p), path.join(p, '/x'), path.resolve('/r', p)]);
}
for (const p of ['C:', 'C:a', 'c:/a/../b\\', '\\\\s\\h\\a.b', '/a', 'a\\b', '\\']) {
  const w = path.win32;
  json(() => [w.normalize(p), w.dirname(p), w.parse(p), w.isAbsolute(p), w.join(p, '\\x'), w.resolve('C:\\r', p)]);
}
json(() => [path.relative('/a/b', '/a/c/d'), path.win32.relative('C:\\A\\b', 'c:\\a\\c'), path.format({ name: 'a', ext: 'b', root: '/' })]);
show(() => path.join('a', 1));
for (const u of ['/a?b=1&b=2#c', 'HTTP://u:p%40@Ex.com:80/a b?q="#h', '//a/b', 'a/b', 'mailto:a@b.c', 'file:///a', 'http://[::1]:8', 'http://é.fr', '?a', '',
  'javascript:a b', 'postgres://u:p@h/db', 'http://a\\b', '/a{b}', 'http:a', '*']) json(() => url.parse(u, u.length % 2 === 0));
for (const r of ['g', '../../../g', '//g', '?y', '#s', '', './', '/g/../h', 'https://x/y', '..']) json(() => [url.resolve('http://a/b/c/d?q#f', r), url.resolve('/b/c', r)]);
json(() => [url.format({ protocol: 'https', hostname: 'a', port: 1, pathname: 'b#', query: { c: [1, 2] } }), url.format(new URL('http://u:p@é.fr/?a#b'), { auth: false, unicode: true })]);
json(() => [url.urlToHttpOptions(new URL('http://u:p@a:1/b?c')), url.domainToASCII('é.fr'), url.domainToUnicode('xn--9ca.fr'), url.pathToFileURL('/a [b]~^|%').href]);
json(() => [qs.parse('a=1&a=2&b&=c&&d=%zz+%C3%A9&e=%C3'), qs.parse('a:1;b:2', ';', ':', { maxKeys: 1 }), qs.stringify({ a: [1, 'é '], b: {}, c: [], d: NaN })]);
json(() => [punycode.encode('mañana☃😀'), punycode.decode('maana-pta'), punycode.toASCII('a@bücher.de'), punycode.toUnicode('xn--bcher-kva.de')]);
console.log('done');
