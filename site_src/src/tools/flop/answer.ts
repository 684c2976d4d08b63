/** What `flop.show` answers. Shares run from 0 to 1. */
import type { Option, TreeNode } from "../../postflop/tree";
import type { Fields } from "../../ui/tool";

export interface ChartLine {
  preflop: string;
  title: string;
  /** The line to the last raiser's first decision. */
  start: string;
}

export interface LibrarySpot extends ChartLine {
  name: string;
  depth: number;
  flops: number;
}

/** One flop, or a mean over several. EV and equity are the last raiser's as the flop comes. */
export interface Figures {
  freq: number[];
  bet: number;
  ev: number;
  equity: number;
  /** That the decision arises. */
  chance: number;
}

export interface Mean extends Figures {
  kind: string;
  label: string;
  count: number;
  few: boolean;
  share: number;
}

export interface Report {
  absent?: undefined;
  at: string;
  line: string;
  decisions: { at: string; label: string }[];
  raiser: string;
  actions: Option[];
  all: Mean;
  groups: { label: string; rows: Mean[] }[];
  flops: (Figures & { flop: string; order: number; kinds: string[] })[];
}

export interface Strategy {
  /** Null until the flop has three cards. */
  node: TreeNode | null;
  source?: { origin: "library" | "engine" | "solver"; label: string; note: string };
  texture?: string;
  /** The solver page's fields for this street. */
  solver?: Fields;
}

export interface Answer extends Partial<Strategy> {
  spot: { name: string | null; title: string; depth: number; preflop: string; lines: ChartLine[] };
  report?: Report | { absent: string };
  progress?: number;
  /** The street that a step is working on. */
  solving?: "flop" | "turn" | "river";
}
