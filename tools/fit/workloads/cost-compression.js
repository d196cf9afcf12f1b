import { prose } from "./support/data.js";
import { timedToSettle } from "./support/timed.js";

const bytes = new TextEncoder().encode(prose(200000));

timedToSettle(() => {
  const source = new ReadableStream({
    start(stream) {
      stream.enqueue(bytes);
      stream.close();
    },
  });
  const compressed = source.pipeThrough(new CompressionStream("gzip"));
  return compressed.pipeThrough(new DecompressionStream("gzip")).pipeTo(new WritableStream());
});
