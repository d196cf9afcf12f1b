interface Host {
  asyncContext(): AsyncContext;
}

/** What follows callbacks and promises: the stores of each AsyncLocalStorage. */
interface ContextFrame {
  readonly brand: 'ContextFrame';
}

interface AsyncContext {
  frame(contents: Map<object, unknown>): ContextFrame;
  /** The frame of the running callback, and its contents. */
  capture(): ContextFrame;
  contents(): Map<object, unknown> | null;
  /** Makes a frame that of the rest of the running callback. */
  enter(frame: ContextFrame): void;
}
