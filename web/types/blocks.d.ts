// The blocks of a view. They mirror pyapp/view/blocks.py.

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

/** What blocks may ask of the page. A `gesture` joins a run of commands into one step to undo. */
type Actions = {
  run(command: Command, gesture?: string): void;
  exportTable(id: string, format: "csv" | "tsv"): void;
  goToField(name: string): void;
};
type Widget<T> = { element: HTMLElement; update(block: T): void; remove?(): void };
