// The everyday part of https://nodejs.org/api/url.html
'use strict';

module.exports = {
  URL, URLSearchParams,
  /** @param {string | URL} url @returns {string} */
  fileURLToPath: (url) => decodeURIComponent(new URL(url).pathname),
  /** @param {string} path @returns {URL} */
  pathToFileURL: (path) => new URL(`file://${require('path').resolve(path)}`),
};
