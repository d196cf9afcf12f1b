import { timedToSettle } from "./support/timed.js";

timedToSettle(() => {
  let left = 4000;
  const source = new ReadableStream({ pull: (stream) => (left-- ? stream.enqueue(left) : stream.close()) });
  return source.pipeThrough(new TransformStream()).pipeTo(new WritableStream());
});
