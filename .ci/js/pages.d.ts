// The globals that the scripts of pages get from elsewhere.

/** What internal/report writes into an HTML report. */
declare const data: { report: any; frames: any[]; tasks: any[]; omitted: number };

// WPT's testharness.js and testdriver.js.
declare function setup(options: object): void;
declare function add_result_callback(callback: (test: any) => void): void;
declare function add_completion_callback(callback: (tests: any[], status: any) => void): void;
declare var test_driver: Record<string, Function>;
