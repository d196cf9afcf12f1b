import { bc } from './plain.cjs';
