import { timedToSettle } from "./support/timed.js";

timedToSettle(async () => {
  const source = new ReadableStream({ type: "bytes", pull: (stream) => stream.enqueue(new Uint8Array(64)) });
  const reader = source.getReader();
  for (let i = 0; i < 4000; i++) await reader.read();
});
