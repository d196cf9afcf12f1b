interface Host {
  /** Each result is returned at once. With a callback, the work takes its time on the thread pool. */
  crypto(): {
    digests(): string[];
    /** With a key, it is an HMAC. */
    hasher(digest: string, key?: Uint8Array): Hasher;
    pbkdf2(digest: string, password: Uint8Array, salt: Uint8Array, iterations: number, length: number,
      callback?: () => void): Uint8Array;
    scrypt(password: Uint8Array, salt: Uint8Array, n: number, r: number, p: number, length: number,
      callback?: () => void): Uint8Array;
    hkdf(digest: string, key: Uint8Array, salt: Uint8Array, info: Uint8Array, length: number,
      callback?: () => void): Uint8Array;
    /** Takes the time of drawing random bytes. */
    draw(size: number, callback?: () => void): void;
    cipher(mode: string, key: Uint8Array, vector: Uint8Array, decrypts: boolean): {
      update(input: Uint8Array): Uint8Array;
      tag(additional: Uint8Array): Uint8Array;
    };
  };
}

interface Hasher {
  update(bytes: Uint8Array): void;
  digest(): Uint8Array;
  copy(): Hasher;
}
