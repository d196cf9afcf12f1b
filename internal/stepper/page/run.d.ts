// What package stepper writes into its page. Places, items and queues are counted from 1.

interface Step {
  kind: string;
  why: string;
  more?: string;
  ms: number;
  agent?: number;
  turn?: number;
  task?: string;
  source?: string;
  job?: string;
  at?: number;
  stack?: number[];
  queues?: number[];
  next?: number;
}

interface Queue { kind: string; name?: string; held?: boolean; count: number; first: number[] }
interface Item { id: number; name: string; at?: number; detail?: string }
interface Place { file: number; line: number; function?: string; library?: boolean; excerpt?: string }

declare const run: {
  node: boolean;
  steps: Step[];
  console: { step: number; method: string; text: string }[];
  queues: Queue[];
  items: Item[];
  places: Place[];
  files: { name: string; lines: Record<number, string> }[];
};
