// The globals that the scripts of pages get from elsewhere.

/** What internal/report/jankpage.go writes into an HTML report. */
declare const data: {
  start: number;
  end: number;
  labels: any[];
  threads: { name: string; tasks: number[]; folded: number[][]; whole?: number[][] }[];
  frames: number[][];
  timings: { name: string; measure: boolean; start: number; end: number }[] | null;
  interactions: any[];
  longFrames: any[];
  shifts: any[];
  lcpMs: number | null;
  largestPaint: any;
  causes: Record<'run' | 'interactions' | 'longFrames', any[][]>;
  deltas: any[];
  sources: Record<string, Record<number, string>>;
};

// WPT's testharness.js and testdriver.js.
declare function setup(options: object): void;
declare function add_result_callback(callback: (test: any) => void): void;
declare function add_completion_callback(callback: (tests: any[], status: any) => void): void;
declare var test_driver: Record<string, Function>;
