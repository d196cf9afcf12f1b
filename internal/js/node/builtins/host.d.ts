// What the Go side gives each built-in module. The modules are CommonJS, with `host` as a further variable.

declare const host: Host;

/** A module with primitives of its own adds them in a declaration file beside it. */
interface Host {
  /** Whether this is Node 10. */
  old: boolean;
  shutdownInPoll: boolean;
  /** The path of the main script. */
  main: string;

  adopt(process: object): void;
  nextTick(callback: Function, ...args: unknown[]): void;
  exit(code: number): never;
  setExitCode(code: number): void;
  /** Writes to standard output (0) or standard error (1). */
  write(stream: 0 | 1, data: string | Uint8Array): void;
  /** The clock in nanoseconds. */
  now(): number;
  format(...values: unknown[]): string;
  inspect(value: unknown, depth: number): string;
  /** A web interface by name, or for any other name the performance object. */
  web(name: string): any;
  /** The parts of the CommonJS loader. */
  loader(): { Module: any; builtinModules: string[]; makeRequire(module: object): Function };

  /** Makes one trip to the thread pool, and calls back in a poll phase. */
  submit(name: string, callback: () => void): void;
  defer(phase: 'pending phase' | 'poll phase' | 'close phase', name: string, callback: () => void): void;
  /** Calls back in the poll phase, after the messages that a port has been sent. */
  afterMessages(port: MessagePort, callback: () => void): void;
  /** Returns the function that says whether a new handle keeps the process alive. */
  handle(name: string): (referenced: boolean) => void;

  /** Whether a port is in the middle of a batch of messages. */
  isDelivering(port: MessagePort): boolean;
  /** The callbacks that an EventTarget has for a type. */
  listeners(target: EventTarget, type: string): Function[];

  /** Like inspect, with the options of util.inspect. */
  inspectWith(value: unknown, options: unknown): string;
  /** Gives an object the methods of a console. */
  makeConsole(object: object, write: (stream: 0 | 1, text: string) => void, indentation: number, options: object): void;

  /** Reports a gap, and lets the script go on. */
  gap(name: string, text: string): void;
  /** Reports a gap, and throws. */
  notModelled(what: string): never;
}
