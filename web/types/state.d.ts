// Tools, scenarios and Python's replies. They mirror pyapp/core and pyapp/app/session.py.

type Texts = Record<string, string>;
type Language = "en" | "ja";
type State = { tool: string; fields: Texts; focus: Texts };
type Scale = { low: number; high: number; step: number };
type Mark = { value: number; label: string; scale: Scale | null };
type Refusal = { field: string; message: string; line?: number | null };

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
  view_only: boolean;
  private: boolean;
  chosen_for: string[];
  /** Whether it takes several files at once. */
  read_files: boolean;
  limit: number;
};
type Example = { title: string; about: string; fields: Texts; focus: Texts };
type Tool = {
  name: string;
  title: string;
  question: string;
  group: "play" | "run" | "study";
  listed: boolean;
  fields: Field[];
  examples: Example[];
};

type EditEvent = { kind: string; field?: string; [detail: string]: unknown };
type Command = { focus?: Texts; edit?: EditEvent };
type Change = { fields: Texts; focus: Texts; notices: string[]; tool: string | null };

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
