// Runs before jank.js in the report of a page that has iframes, and puts their names into its labels.

for (const i of data.report.interactions.filter((i) => i.document)) {
  i.target = `${i.document.frame} >> ${i.target}`;
}
for (const s of data.report.longFrames.flatMap((f) => f.scripts).filter((s) => s.document)) {
  s.invoker += ` in ${s.document.frame}`;
}
for (const note of [...data.report.errors, ...data.report.gaps].filter((note) => note.document)) {
  note.message = `in ${note.document.frame}: ${note.message}`;
}
for (const t of data.tasks.filter((t) => t.document)) {
  t.name += ` in ${t.document.frame} (${t.document.file})`;
}

// An agent whose tasks have a document is a cross-origin iframe, not a worker.
addEventListener('DOMContentLoaded', () => {
  const LONGEST = 12;
  for (const track of tracks) {
    const frame = data.tasks.find((t) => track.name === `Worker ${t.agent}`)?.document?.frame;
    if (frame) track.name = frame.length > LONGEST ? `…${frame.slice(1 - LONGEST)}` : frame;
  }
  draw();
});
