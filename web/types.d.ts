// The shapes that cross from Python. Blocks mirror pyapp/view/blocks.py; fields mirror core/fields.py.

type Texts = Record<string, string>;
type Language = "en" | "ja";
type State = { tool: string; fields: Texts; focus: Texts };
type Scale = { low: number; high: number; step: number };
type Mark = { value: number; label: string; scale: Scale | null };
type Refusal = { field: string; message: string; line?: number | null };
type SiteFile = { path: string; size: number; hash: string };

type Field = {
  name: string;
  label: string;
  help: string;
  default: string;
  control: "number" | "count" | "text" | "line" | "list" | "choice";
  placeholder: string;
  choices: [string, string][];
  presets: [string, string][];
  slider: Scale | null;
  pad: string | null;
  when: { field: string; values: string[]; unless: boolean }[];
  more: boolean;
};
type Example = { title: string; about: string; fields: Texts; focus: Texts };
type Tool = { name: string; title: string; question: string; fields: Field[]; examples: Example[] };
type Site = {
  tools: Record<Language, Tool[]>;
  words: Record<string, Texts>;
  textLimit: number;
  fileLimit: number;
  plotly: string;
};

type EditEvent = { kind: string; field?: string; [detail: string]: unknown };
type Command = { focus?: Texts; edit?: EditEvent };
type Change = { fields: Texts; focus: Texts; notices: string[]; tool: string | null };

type Figure = { label: string; value: string; detail: string };
type Headline = { sentence: string; figures: Figure[] };
type Notice = { text: string; tone: string; field: string | null };
type Explanation = { title: string; paragraphs: (string | { text: string })[] };
type Titled = { id: string; title: string; caption?: string };
type Column = { label: string; numeric: boolean; minor?: boolean };
type Paging = { page: number; pages: number; matches: number; search: string; showable: boolean };
type Cells = {
  columns: Column[];
  rows: string[][];
  totals?: string[] | null;
  highlight?: number | null;
  picks?: [string, string[]] | null;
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
};
type Buttons = Titled & { buttons: Button[]; layout: "row" | "trail" | "menu" };
type Slider = Scale & {
  id: string;
  label: string;
  value: number;
  readout: string;
  command: Command;
  marks: [number, string][];
};
type Cell = { key: string; label: string; shares: number[]; weight: number; detail: string };
type Grid = Titled & {
  cells: Cell[];
  legend: [string, string][];
  pick: string | null;
  selected: string | null;
  paint: Command | null;
  weighted: boolean;
};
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
type Block = Spec & { kind: string };

type View = {
  tool: string;
  blocks: Block[];
  notes: string[];
  summaries: Texts;
  marks: Record<string, Mark>;
};
type Update = {
  type: "update";
  id: number;
  state: "working" | "stopped" | "done" | "error";
  progress?: { label: string; fraction: number };
  view?: View;
  error?: Refusal;
  /** After Stop: the field texts that reproduce what is shown. */
  fields?: Texts;
};
type Reply = {
  type: "reply";
  id: number;
  error?: Refusal;
  change?: Change | null;
  grid?: Grid;
  text?: string;
  bytes?: string;
};
type Failure = { type: "failed"; cause: "download" | "start" | "crash" | "bug"; detail: string };
type FromWorker =
  | Update
  | Reply
  | Failure
  | { type: "loading"; fraction: number }
  | { type: "ready"; lock: string };
type ToPython = { type: string; id: number; language: Language; [detail: string]: unknown };

/** Started by support.js, for the engine to take over. */
declare var firstWorker: Worker | undefined;

/** What blocks may ask of the page. A `gesture` joins a run of commands into one step to undo. */
type Actions = {
  run(command: Command, gesture?: string): void;
  exportTable(id: string, format: "csv" | "tsv"): void;
  goToField(name: string): void;
};
type Widget<T> = { element: HTMLElement; update(block: T): void; remove?(): void };
