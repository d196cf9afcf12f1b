import { timed } from "./support/timed.js";

timed((root) => {
  const particles = Array.from({ length: 5000 }, (_, i) => ({ x: i, y: i % 97, vx: Math.sin(i), vy: Math.cos(i) }));
  for (let step = 0; step < 100; step++) {
    particles.forEach((p) => { p.vy += 0.1; p.x += p.vx; p.y += p.vy; if (p.y > 600) p.vy *= -0.8; });
  }
  return particles[7].y;
});
