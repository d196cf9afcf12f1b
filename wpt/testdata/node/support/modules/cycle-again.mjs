import './cycle.mjs';
