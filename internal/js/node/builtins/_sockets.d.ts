interface Host {
  sockets(): Sockets;
  fetching(): Fetching;
}

/** A socket is named by the number that `watch` returns. A number that is not open is ignored. */
interface Sockets {
  /** The two ends of a connection share its number. A listener has 0. */
  watch(name: string, connection: number, callback: () => void): number;
  /** The readiness is none (0), an event (1) or data (2). */
  update(socket: number, readiness: number, referenced: boolean): void;
  /** Says that the socket waits for something new. */
  arm(socket: number): void;
  /** Makes the running callback's async context that of the socket's events. */
  adopt(socket: number): void;
  close(socket: number): void;
  /** Says how many sockets there are, watched or not. Too many stop the process. */
  census(count: number): void;
  /** In a socket's callback: calls back once this call has drained. The latest sequel runs first. */
  sequel(name: string, callback: () => void): void;
}

/** What a mock or a recording has said. The fields are names and values in turn. */
interface RemoteAnswer {
  error?: string;
  url: string;
  status: number;
  fields: string[];
  body: Uint8Array;
}

interface Fetching {
  /** The fetch of a page, for data: and blob: URLs. */
  webFetch(request: Request): Promise<Response>;
  /** Gives a response what only fetch can. */
  brand(response: Response, status: number, url: string, redirected: boolean): void;
  /** Asks the mocks and recordings. To have no answer is a gap, unless `onlyIfMocked`: then it returns false. */
  ask(
    method: string, url: string, fields: string[], body: Uint8Array, onlyIfMocked: boolean,
    done: (answer: RemoteAnswer) => void,
  ): boolean;
}
