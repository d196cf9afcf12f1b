const require = 'shadowed';
export default require;
