// The former name of util: https://nodejs.org/api/deprecations.html#DEP0025
'use strict';

module.exports = require('./util');
