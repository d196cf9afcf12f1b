export const range = (n, make) => Array.from({ length: n }, (_, i) => make(i));

export const records = (n) => range(n, (i) => ({ id: `id-${i}`, name: `Item ${i}`, price: (i * 7919) % 1000 }));

export const prose = (words) => range(words, (i) => `word${(i * 7919) % 5003}`).join(" ");
