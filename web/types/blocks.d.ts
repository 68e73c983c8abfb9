// The blocks of a view. They mirror pyapp/view/blocks.py.

type Figure = { label: string; value: string; detail: string };
type Headline = { sentence: string; figures: Figure[] };
type Notice = { text: string; tone: string; field: string | null; offers: Button[] };
type SmallPrint = { parts: string[] };
type Explanation = { title: string; paragraphs: (string | { text: string })[] };
type Titled = { id: string; title: string; caption?: string };
type Column = {
  label: string;
  numeric: boolean;
  minor?: boolean;
  bar?: string | null;
  fractions?: (number | null)[] | null;
  colours?: (string | null)[] | null;
};
type Paging = { page: number; pages: number; matches: number; search: string; showable: boolean };
type Cells = {
  columns: Column[];
  rows: string[][];
  totals?: string[] | null;
  highlight?: number | null;
  stacked?: string;
  keeps_minor?: boolean;
  commands?: (Command | null)[] | null;
};
type Table = Titled & Cells & { paging: Paging | null };
// biome-ignore lint/suspicious/noExplicitAny: Plotly's schema is checked by the Python tests.
type Spec = Record<string, any>;
type Plot = { data: Spec[]; layout: Spec };
type Chart = Titled & { figure: Plot };
type Button = {
  label: string;
  command: Command;
  detail: string;
  colour: string | null;
  selected: boolean;
  shortcut: string;
};
type Buttons = Titled & {
  buttons: Button[];
  layout: "row" | "trail" | "menu" | "switch" | "actions";
};
type Slider = Scale & {
  id: string;
  label: string;
  value: number;
  readout: string;
  command: Command;
  marks: [number, string][];
};
type Cell = {
  key: string;
  label: string;
  shares: number[];
  weight: number;
  detail: string;
  value: number | null;
  figure: string;
  dimmed: boolean;
  command: Command | null;
};
type Shading = {
  below: [string, string];
  above: [string, string];
  reach: number;
  centre: number;
  close: number;
};
type Grid = Titled & {
  cells: Cell[];
  legend: [string, string][];
  pick: string | null;
  selected: string | null;
  paint: Command | null;
  weighted: boolean;
  shading: Shading | null;
};
type CardGroup = {
  label: string;
  cards: string[];
  detail: string;
  slots: number;
  command: Command | null;
};
type CardRow = { id: string; groups: CardGroup[] };
type Seat = {
  name: string;
  stack: string;
  bet: string;
  bounty: string;
  action: string;
  colour: string | null;
  cards: string[];
  folded: boolean;
  command: Command | null;
};
type PokerTable = {
  id: string;
  seats: Seat[];
  button: number | null;
  hero: number | null;
  to_act: number | null;
  board: string[];
  middle: string[];
};
type Poster = Titled & { facts: Figure[]; rows: [string, string][]; footnote: string };
type Branch = {
  label: string;
  detail: string;
  colour: string | null;
  best: boolean;
  children: Branch[];
};
type Tree = Titled & { branches: Branch[] };
type Copyable = Titled & { lines: string[] };
type Group = Titled & { blocks: Block[]; side_by_side: boolean };
type WorkspaceBlock = Record<"path" | "scene" | "grid" | "detail", Block[]>;
/** A closed tab has no blocks, except for print. */
type Tab = { key: string; title: string; blocks: Block[] | null };
type Tabs = { id: string; open: string; tabs: Tab[] };
type Quiz = {
  id: string;
  step: string;
  blocks: Block[];
  buttons: Button[];
  is_right: boolean | null;
  score: string[];
  ahead: Block[];
};
type Outcome = { kind: string; right: boolean; lost: number };
type SpotKind = [key: string, name: string, isPreflop: boolean];
type QuizProgress = { id: string; kinds: SpotKind[] };
type Block = Spec & { kind: string };

/** What blocks may ask of the page. A `gesture` joins a run of commands into one step to undo. */
type Actions = {
  run(command: Command, gesture?: string): void;
  exportTable(id: string, format: "csv" | "tsv"): void;
  goToField(name: string): void;
  labelOf(field: string): string;
  /** Draws the view that a command is known to bring, before Python sends it. */
  preview?(blocks: Block[]): void;
  /** The view with its closed tabs built too. */
  everyTab(): Promise<Block[]>;
};
type BlockDrawer = { draw(blocks: Block[], isPartial?: boolean): void };
type ListMaker = (container: HTMLElement) => BlockDrawer;
/** A block that holds others is told whether more are still to come. */
type Container<T> = Widget<T & { isPartial: boolean }>;
type Widget<T> = { element: HTMLElement; update(block: T): void; remove?(): void };
