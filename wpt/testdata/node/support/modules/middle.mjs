import { leaf } from './leaf.mjs';
export { leaf };
