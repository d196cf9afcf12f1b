/** How a page is run. Each option is the flag of that name. */
export interface Options {
  /** What the user does, such as `+500ms click #save`. */
  input?: string[];
  /** A file with one input a line, or a flow from DevTools' Recorder. */
  inputFile?: string;
  /** Answers for requests, such as `GET /api/orders*=orders.json`. */
  mocks?: string[];
  /** The route that the page starts on. */
  url?: string;
  device?: 'low-end-phone' | 'mid-range-phone' | 'high-end-phone' | 'tablet' | 'laptop';
  profile?: 'spec' | 'chromium' | 'firefox' | 'node' | 'node10';
  /** How many times slower than the reference machine the device is. */
  cpu?: number;
  /** The most virtual time to run for, such as `10s`. */
  for?: string;
  /** Any other flags, such as `--locale=de-DE`. */
  flags?: string[];
  /** The folder that paths are relative to. */
  cwd?: string;
  signal?: AbortSignal;
}

export interface JankOptions extends Options {
  /** Limits such as `inp=200ms`, or with a baseline `work=+10%`. */
  budgets?: string[];
  /** The gaps that leave budgets conclusive. */
  allow?: string[];
  /** The file of an earlier report. */
  baseline?: string;
  /** A file to write the HTML report to. */
  html?: string;
}

export interface RunResult {
  /** 0 if the page ran well, 1 if it failed, and 3 if it hit a limit. */
  status: number;
  /** What it logged. */
  lines: string[];
  /** Its errors, warnings and gaps. */
  stderr: string;
}

export interface Place {
  function?: string;
  file: string;
  line: number;
  column: number;
}

/** An error, or a gap: a sign that a browser might have done other work. */
export interface Note {
  name: string;
  message: string;
  at?: Place;
  allowed?: boolean;
}

/** A part of the time of an interaction or a run. */
export interface Cause {
  kind: 'script' | 'library' | 'style' | 'layout';
  ms: number;
  at?: Place;
  /** The library, or the selector of a rule. */
  name?: string;
  /** What made style or layout necessary. */
  change?: string;
  /** Calls, restyles or layouts. */
  count: number;
  /** Elements or boxes. */
  size?: number;
}

export interface Span {
  startMs: number;
  durationMs: number;
}

export interface Interaction extends Span {
  name: 'click' | 'key';
  target: string;
  inputDelayMs: number;
  processingMs: number;
  presentationMs: number;
  workMs: number;
  causes: Cause[];
}

export interface Verdict {
  name: string;
  limit: number;
  value: number | null;
  result: 'met' | 'broken' | 'inconclusive';
  reason?: string;
}

/** The main keys of what `loopsim jank --json` prints. */
export interface Report extends Span {
  inpMs: number | null;
  lcpMs: number | null;
  cls: number;
  workMs: number;
  totalBlockingMs: number;
  frames: { presented: number; dropped: number };
  longTasks: (Span & { name: string })[];
  interactions: Interaction[];
  causes: Cause[];
  /** The least and the most that each figure is likely to be in Chromium. */
  likely: Record<string, [number, number]>;
  errors: Note[];
  gaps: Note[];
  budgets?: Verdict[];
}

export interface JankResult extends Report {
  /** Whether the page ran well and met every budget. */
  passed: boolean;
  /** A line for each reason why it did not. */
  failures: string[];
}

/** Runs a page, a build folder or a script. It rejects only if an option is wrong or a file cannot be read. */
export function run(page: string, options?: Options): Promise<RunResult>;

/** Runs a page and measures it. It rejects as `run` does. */
export function jank(page: string, options?: JankOptions): Promise<JankResult>;
