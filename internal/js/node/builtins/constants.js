// The constants of os and fs in one object: https://nodejs.org/api/deprecations.html#DEP0008
'use strict';

const { dlopen, errno, priority, signals } = require('./_linux').constants;

module.exports = { ...dlopen, ...errno, ...priority, ...signals, ...require('./fs').constants };
