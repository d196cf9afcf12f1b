exports.require = (name) => require(name);
exports.import = (name) => import(name);
