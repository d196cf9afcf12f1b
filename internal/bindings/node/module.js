// The everyday part of https://nodejs.org/api/module.html
'use strict';

module.exports = { createRequire: host.createRequire };
