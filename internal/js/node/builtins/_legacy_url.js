// https://nodejs.org/api/url.html#legacy-url-api
'use strict';

const { checkType, coded, invalidType } = require('./_errors');
const querystring = require('./querystring');

/** @param {string | null | undefined} protocol @returns whether `//` and a host follow it */
const isSlashed = (protocol) => /^(https?|ftp|gopher|file|wss?):?$/.test(protocol ?? '');

/** @param {string} character */
const percent = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;

const fields = 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');

/** @constructor @this {any} */
function Url() {
  for (const field of fields) this[field] = null;
}

/** @param {string} input */
const invalidURL = (input) => Object.assign(coded(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input });

/** @param {any} url @param {string} text what follows the slashes @param {string} input @returns {string} the rest */
function takeAuthority(url, text, input) {
  const [whole] = text.split(/[/?#]/, 1);
  const authority = whole.replace(/[\t\n\r]/g, '');
  const at = authority.lastIndexOf('@');
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));
  const [hostAndPort] = authority.slice(at + 1).split(/[ "%';<>\\^`{|}]/, 1);
  const port = /:(\d*)$/.exec(hostAndPort);
  let hostname = hostAndPort.slice(0, port?.index).toLowerCase();
  const bracketed = hostname.startsWith('[') && hostname.endsWith(']');
  if (!bracketed && /[:[\]]/.test(hostname)) throw invalidURL(input);
  if (hostname.length > 255) hostname = '';
  if (/[\x80-\uffff]/.test(hostname)) hostname = require('./punycode').toASCII(hostname.normalize('NFKC'));
  url.port = port?.[1] || null;
  url.host = url.port ? `${hostname}:${url.port}` : hostname;
  url.hostname = bracketed ? hostname.slice(1, -1) : hostname;
  const rest = authority.slice(at + 1 + hostAndPort.length) + text.slice(whole.length);
  return bracketed && rest[0] !== '/' ? `/${rest}` : rest;
}

/** @param {any} url @param {string} text @param {boolean} [parseQuery] */
function takePath(url, text, parseQuery) {
  const [, pathname, search, hash] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(text) ?? [];
  url.hash = hash ?? null;
  url.search = search ?? null;
  url.query = parseQuery ? querystring.parse(search?.slice(1)) : search?.slice(1) ?? null;
  url.pathname = pathname || (isSlashed(url.protocol) && url.hostname ? '/' : null);
}

/** @param {any} url */
function finish(url) {
  url.path = (url.pathname ?? '') + (url.search ?? '') || null;
  url.href = url.format();
  return url;
}

/** @param {string} input @param {boolean} [parseQuery] @param {boolean} [slashesDenoteHost] */
Url.prototype.parse = function (input, parseQuery, slashesDenoteHost) {
  checkType(input, 'url', 'string');
  let rest = input.trim().replace(/^[^?#]*/, (start) => start.replaceAll('\\', '/'));
  // A plain path, as a server gets, is left as it is.
  if (!slashesDenoteHost && /^\/(?!\/\/)[^\s#@]*$/.test(rest)) {
    takePath(this, rest, parseQuery);
    return finish(this);
  }
  const protocol = /^[a-z0-9.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? null;
  rest = rest.slice(protocol?.length);
  const isScript = protocol === 'javascript:';
  const slashes = !isScript && rest.startsWith('//') && (protocol || slashesDenoteHost || /^..[^@/]+@[^@/]/.test(rest));
  Object.assign(this, { protocol, slashes: slashes ? true : null });
  if (slashes || (protocol && !isScript && !isSlashed(protocol))) {
    rest = takeAuthority(this, rest.slice(slashes ? 2 : 0), input);
  }
  takePath(this, isScript ? rest : rest.replace(/[\t\n\r "'<>\\^`{|}]/g, percent), parseQuery);
  return finish(this);
};

/** @this {any} @returns {string} */
Url.prototype.format = function () {
  /** @param {string | null | undefined} text @param {string} mark */
  const marked = (text, mark) => !text || text[0] === mark ? text || '' : mark + text;
  const protocol = !this.protocol || this.protocol.endsWith(':') ? this.protocol || '' : `${this.protocol}:`;
  let authority = this.host || '';
  if (!authority && this.hostname) {
    authority = /^[^[].*:|^:/.test(this.hostname) ? `[${this.hostname}]` : this.hostname;
    if (this.port) authority += `:${this.port}`;
  }
  if (authority && this.auth) authority = `${encodeURIComponent(this.auth).replaceAll('%3A', ':')}@${authority}`;
  let pathname = (this.pathname || '').replace(/[#?]/g, percent);
  if (this.slashes || (isSlashed(protocol) && authority)) {
    authority = `//${authority}`;
    pathname = marked(pathname, '/');
  } else if (protocol === 'file:') {
    authority = '//';
  }
  const search = marked(this.search || querystring.stringify(this.query), '?').replaceAll('#', '%23');
  return protocol + authority + pathname + search + marked(this.hash, '#');
};

/** https://www.rfc-editor.org/rfc/rfc3986#section-5.2.4, but a relative path may go up. @param {string} path */
function removeDots(path) {
  const absolute = path[0] === '/';
  const parts = path.slice(Number(absolute)).split('/');
  const kept = [];
  for (const part of parts) {
    if (part === '..' && kept.length && kept.at(-1) !== '..') kept.pop();
    else if (part !== '.' && (part !== '..' || !absolute)) kept.push(part);
  }
  if (parts.at(-1) === '.' || parts.at(-1) === '..') kept.push('');
  return (absolute ? '/' : '') + kept.join('/');
}

/** https://www.rfc-editor.org/rfc/rfc3986#section-5.2.2 @this {any} @param {any} target */
Url.prototype.resolveObject = function (target) {
  const reference = parse(target, false, true);
  const result = Object.assign(new Url(), this, { hash: reference.hash });
  if (reference.protocol && reference.protocol !== this.protocol) return finish(Object.assign(result, reference));
  if (reference.slashes || reference.host) {
    Object.assign(result, reference, { protocol: this.protocol });
    if (reference.host === this.host) result.auth ??= this.auth;
    result.pathname = removeDots(reference.pathname ?? '') || (isSlashed(this.protocol) ? '/' : null);
    return finish(result);
  }
  const { search, query } = reference;
  if (reference.pathname || search) Object.assign(result, { search, query });
  if (reference.pathname) {
    const path = this.pathname ?? (this.host ? '/' : '');
    const folder = reference.pathname[0] === '/' ? '' : path.slice(0, path.lastIndexOf('/') + 1);
    result.pathname = removeDots(folder + reference.pathname) || null;
  }
  return finish(result);
};

/** @param {any} target @returns {string} */
Url.prototype.resolve = function (target) {
  return this.resolveObject(target).format();
};

/** @param {any} input @param {boolean} [parseQuery] @param {boolean} [slashesDenoteHost] @returns {any} */
const parse = (input, parseQuery, slashesDenoteHost) =>
  input instanceof Url ? input : new Url().parse(input, parseQuery, slashesDenoteHost);

/** @param {any} url @param {Partial<Record<'auth' | 'fragment' | 'search' | 'unicode', boolean>>} [options] */
function format(url, { auth = true, fragment = true, search = true, unicode = false } = {}) {
  if (typeof url === 'string') return parse(url).format();
  if (typeof url !== 'object' || !url) throw invalidType('urlObject', 'one of type object or string', url);
  if (!(url instanceof URL)) return Url.prototype.format.call(url);
  const copy = new URL(url);
  Object.assign(copy, !auth && { username: '', password: '' }, !fragment && { hash: '' }, !search && { search: '' });
  return unicode ? copy.href.replace(copy.hostname, host.utilities().domainToUnicode) : copy.href;
}

module.exports = {
  Url, parse, format,
  /** @param {any} base @param {any} target */
  resolve: (base, target) => parse(base, false, true).resolve(target),
  /** @param {any} base @param {any} target */
  resolveObject: (base, target) => base ? parse(base, false, true).resolveObject(target) : target,
};
