interface Host {
  threads(): Threads;
}

interface Thread {
  id: number;
  terminate(): void;
  /** These make the time of its start, or of its exit, an open choice. */
  observeStart(): void;
  observeExit(): void;
  /** The milliseconds that its loop has been idle and active, while that runs. */
  utilization(): [number, number] | null;
}

interface Threads {
  /** The id of this thread, and in a worker its private port to the parent. */
  id: number;
  control?: MessagePort;
  /** Starts a thread, which takes over a port as its control. */
  spawn(control: MessagePort, exited: (code: number) => void): Thread;
  /** Comes before a step that other threads can observe. The text says when, as in "before it posts a message". */
  communicate(when: string): void;
  /** Whether a search, a seed or a schedule answers the open choices. */
  choosing: boolean;
  /** Reports a gap without throwing. */
  gap(what: string): void;
  /** In milliseconds, when the loop started or else a negative number, and how long it has slept. */
  loopTimes(): { start: number; idle: number };

  /** Calls back after the last message, once the other end has closed. */
  watch(port: MessagePort, hungUp: () => void): void;
  unwatch(port: MessagePort): void;
  /** Tells the other end that this one is closing. */
  hangUp(port: MessagePort): void;
  /** Makes a port hold its messages until it is started again. */
  stop(port: MessagePort): void;
  waiting(port: MessagePort): number;
  take(port: MessagePort): { message: any } | undefined;

  isShared(buffer: unknown): boolean;
  /** Blocks, and returns whether it was notified in time. The offsets are in bytes. */
  wait(buffer: ArrayBufferLike, offset: number, milliseconds: number): boolean;
  /** Returns a function that stops waiting, and says whether that was before any notification. */
  waitAsync(buffer: ArrayBufferLike, offset: number, notified: () => void): () => boolean;
  notify(buffer: ArrayBufferLike, offset: number, count: number): number;
}
