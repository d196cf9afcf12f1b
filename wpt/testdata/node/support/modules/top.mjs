export * from './middle.mjs';
export * from './other.mjs';
