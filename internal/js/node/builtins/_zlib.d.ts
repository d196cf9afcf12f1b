interface Host {
  zlib(): {
    crc32(bytes: Uint8Array, start: number): number;
    codec(settings: CodecSettings): Codec;
  };
}

interface CodecSettings {
  format: 'gzip' | 'deflate' | 'raw' | 'brotli' | 'unzip';
  compresses: boolean;
  level?: number;
  window?: number;
  dictionary?: ArrayBuffer | ArrayBufferView;
}

/**
 * Takes input, with no flush (0), a flush (1) or as the last (2), and returns as much output as there is room for.
 * With a callback, the work takes its time on the thread pool.
 */
type Codec = (input: Uint8Array, flush: number, room: number, callback?: () => void) => CodecStep;

/** `unused` counts the input that follows the end of the compressed data. */
type CodecStep = { output: Uint8Array; unused: number; code?: string; message?: string };
