module.exports = { parent: module.parent && module.parent.id, main: require.main === module };
