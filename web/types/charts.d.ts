// A chart's file. scripts/charts writes it, and pyapp/games/charts/file.py has its layout.

type ChartWords = { word: "fold" | "check" | "limp" | "call" | "raise" | "push"; amount?: string };
type ChartAction = ChartWords & {
  colour: string;
  /** Of the seat's combinations here. */
  share: number;
  /** The `index` of the spot that follows, or why none does. */
  next: number | "end" | "rare";
};
/** A decision that the chart shows. */
type ChartSpot = {
  /** The same at every depth, as in `CO raise/BTN call/BB`. */
  key: string;
  index: number;
  seat: number;
  /** The first other seat to come in. */
  against: number | null;
  line: (ChartWords & { seat: number })[];
  actions: ChartAction[];
  /** The tools that can take the pot that a call or a check makes. */
  onward: ("postflop" | "equity")[];
  reach: number;
  is_rare: boolean;
  /** The rows of the seat's own earlier actions. */
  range: number[];
  /** These three are first rows. */
  strategy: number;
  losses: number;
  grades: number;
};
type ChartFile = {
  seats: string[];
  ante: number;
  gap: number;
  /** What each byte of a loss stands for. */
  losses: number[];
  spots: ChartSpot[];
  rows: Uint8Array;
};
/** What one hand does at a spot. The lists go by action. */
type ChartHand = { name: string; weight: number; mix: number[]; evs: number[]; grades: number[] };
