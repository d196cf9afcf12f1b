module.exports = { ...require('./plain.cjs'), own: true };
