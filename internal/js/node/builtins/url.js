// https://nodejs.org/api/url.html
'use strict';

const { coded, invalidType } = require('./_errors');

/** @param {string | URL} given @returns {string} */
function fileURLToPath(given) {
  const url = typeof given === 'string' ? new URL(given) : given;
  if (!url?.href) throw invalidType('path', 'of type string or an instance of URL', given);
  if (url.protocol !== 'file:') throw coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (url.hostname) {
    throw coded(TypeError, 'ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
  }
  if (/%2f/i.test(url.pathname)) {
    const error = coded(TypeError, 'ERR_INVALID_FILE_URL_PATH', 'File URL path must not include encoded / characters');
    throw Object.assign(error, { input: url });
  }
  return decodeURIComponent(url.pathname);
}

/** @param {string} path @returns {URL} */
function pathToFileURL(path) {
  const absolute = require('./path').resolve(path);
  const slash = path.endsWith('/') && absolute !== '/' ? '/' : '';
  const escaped = absolute.replace(/[%?#\\\n\r\t [\]^|]/g, encodeURIComponent).replaceAll('~', '%7E');
  return new URL(`file://${escaped}${slash}`);
}

/** @param {string} domain @returns {string} */
function domainToASCII(domain) {
  try {
    return new URL(`ws://${domain}`).hostname;
  } catch {
    return '';
  }
}

/** @param {string} domain */
const domainToUnicode = (domain) => host.utilities().domainToUnicode(domainToASCII(domain));

/** @param {URL} url */
function urlToHttpOptions(url) {
  if (typeof url !== 'object' || !url) throw invalidType('url', 'of type object', url);
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const options = Object.assign(Object.create(null), url, {
    protocol, hostname: hostname?.replace(/^\[(.*)]$/, '$1'), hash, search, pathname,
    path: `${pathname || ''}${search || ''}`, href,
  });
  if (port !== '') options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}

exports.fileURLToPath = fileURLToPath;
Object.assign(exports, {
  URL: host.web('URL'), URLSearchParams: host.web('URLSearchParams'),
  pathToFileURL, domainToASCII, domainToUnicode,
  ...!host.old && { urlToHttpOptions },
  ...require('./_legacy_url'),
});
