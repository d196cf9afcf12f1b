interface Host {
  /** What Node can see of a ReadableStream or a WritableStream, and a script cannot. */
  webStreams(): {
    state(stream: object): 'open' | 'closed' | 'erroring' | 'errored';
    isDisturbed(stream: object): boolean;
    /** Settles when the stream closes or fails. */
    ended(stream: object): Promise<void>;
    fail(stream: object, reason: unknown): void;
  };
}
