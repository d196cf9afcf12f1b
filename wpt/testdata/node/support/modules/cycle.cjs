for (const name of ['./cycle.mjs', './cycle-again.mjs']) {
  try { require(name); } catch (error) { console.log(name, error.code); }
}
