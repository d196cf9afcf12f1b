const value = 'the whole';
export { value as 'module.exports' };
