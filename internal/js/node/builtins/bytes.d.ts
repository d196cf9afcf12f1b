interface Host {
  bytes(): BytePrimitives;
}

/** An encoding is given by its canonical name, and a range is cut to its view. */
interface BytePrimitives {
  encode(text: string, encoding: string): ArrayBuffer;
  byteLength(text: string, encoding: string): number;
  /** Writes the whole characters that fit, and returns their length in bytes. */
  write(text: string, encoding: string, view: Uint8Array, start: number, end: number): number;
  decode(encoding: string, view: Uint8Array, start: number, end: number): string;
  compare(a: Uint8Array, b: Uint8Array): -1 | 0 | 1;
  /** Returns where the needle is, counted from the start of the range, or -1. */
  search(view: Uint8Array, start: number, end: number, needle: Uint8Array, backwards: boolean): number;
  isUTF8(data: ArrayBufferView | ArrayBuffer): boolean;
}
