import { leaf as same } from './leaf.mjs';
export { same as leaf };
