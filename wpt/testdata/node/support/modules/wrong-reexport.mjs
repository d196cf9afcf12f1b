export { absent as renamed } from './leaf.mjs';
