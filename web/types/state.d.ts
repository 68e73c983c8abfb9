// Tools, scenarios and Python's replies. They mirror pyapp/core and pyapp/app/session.py.

type Texts = Record<string, string>;
type Language = "en" | "ja";
type State = { tool: string; fields: Texts; focus: Texts };
type Scale = { low: number; high: number; step: number };
type Mark = { value: number; label: string; scale: Scale | null };
/** A message that can follow a switch of language, unless it is a plain string. */
type Phrase = string | (() => string) | Record<Language, string>;
type Repair = { label: string; fields: Texts };
type Refusal = {
  field: string;
  message: string;
  line?: number | null;
  repairs?: Repair[];
  /** The field is only yet to be filled in. */
  is_unfinished?: boolean;
  /** Of an edit's refusal, which is not sent again. */
  wording?: Phrase;
};

/** The parts of `window` that the store uses, so that tests can stand in for them. */
type Browser = Pick<
  Window,
  | "localStorage"
  | "sessionStorage"
  | "history"
  | "location"
  | "performance"
  | "setTimeout"
  | "clearTimeout"
>;
type TextOrigin = "example" | "user" | "paste" | "tool";
/** A text from a link or a saved scenario has none. */
type Origins = Record<string, TextOrigin | undefined>;
/** A tool's input, with the texts of hidden and private fields. */
type Draft = {
  fields: Texts;
  focus: Texts;
  source: "own" | "example" | "link" | "carried" | "saved";
  /** Its index, if the source is an example. */
  example?: number;
  /** Where each text came from. */
  origins?: Origins;
  /** What each text is about, such as the tournament of some hands; see `Field.belongs_to`. */
  subjects?: Texts;
  /** The fields whose pasted text Python has yet to read. */
  unread?: string[];
  /** It came from a link that fails its checksum. */
  isDoubtful?: boolean;
  /** It was only visited, so the navigation returns to the user's own draft. */
  isPassing?: boolean;
  /** Of the user's last edit. */
  time?: number;
};
type Problem = { code: "cut" | "too large" | "unknown tool" | "unknown fields"; names?: string };
type Work = {
  loading: { fraction: number; extra?: boolean } | null;
  failure: Failure | null;
  /** Python's latest word on the present scenario. */
  update: Update | null;
  isEditing: boolean;
  /** Whether the results are those that the build made, of the scenario that is still open. */
  isOpening: boolean;
  /** While the view is a chart's, which the page looks up by itself. Python does the comparing. */
  lookUp: "fetching" | "shown" | "comparing" | null;
};
/** `linking` is done, but for the address bar. */
type Status = "failed" | "loading" | "fetching" | "linking" | Update["state"];

type When = { field: string; values: string[]; unless: boolean; otherwise: When | null };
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
  own_ranges: { adds_line: boolean; clears: string[] } | null;
  when: When[];
  more: boolean;
  view_only: boolean;
  private: boolean;
  chosen_for: string[];
  belongs_to: string;
  names_subject: boolean;
  resets_focus: string[];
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
  /** Whether it takes a carry-over. */
  receives: boolean;
  /** The label of its sheet of boxes and keys, if it has one. */
  entry: string | null;
  fields: Field[];
  examples: Example[];
};

type EditEvent = { kind: string; field?: string; [detail: string]: unknown };
type Command = {
  focus?: Texts;
  reveal?: string;
  edit?: EditEvent;
  outcome?: Outcome;
  print?: boolean;
  /** First the user picks a range, which goes under `key` into the focus or the edit. */
  ranges?: { title: string; game: Game; key: string; text: string };
  library?: LibraryCommand;
};
type LibraryCommand = {
  action: "add" | "remove" | "files" | "folder" | "export" | "clear";
  about?: Spec;
  field?: string;
  fields?: Texts;
};
type Game = "holdem" | "omaha";
type Change = {
  fields: Texts;
  focus: Texts;
  notices: Phrase[];
  tool: string | null;
  subject: string;
};
type Edit = Partial<Change> & {
  /** The field that a paste or a file went into. */
  pasted?: string;
  origin?: TextOrigin;
};

type View = {
  tool: string;
  blocks: Block[];
  /** No block is still to come, even while the work goes on. */
  is_whole?: boolean;
  /** The scenario in one line, or empty. */
  summary: string;
  notes: string[];
  summaries: Texts;
  marks: Record<string, Mark>;
};
type Cost = { seconds: number; megabytes: number };
type Update = {
  type: "update";
  id: number;
  state: "working" | "waiting" | "stopped" | "done" | "error";
  progress?: { label: string; fraction: number; cost: Cost | null };
  view?: View;
  /** An earlier result that is still on the page, in the new language. */
  reworded?: View;
  /** What the fields were read as, when there is no view. */
  summaries?: Texts;
  /** The fields whose presets are of no use for this input. */
  unsuited?: string[];
  /** The fields whose long texts Python does not hold yet. */
  missing?: string[];
  error?: Refusal;
  /** After Stop: the field texts that reproduce what is shown. */
  fields?: Texts;
};
type Reply = {
  type: "reply";
  id: number;
  error?: Refusal;
  change?: Change | null;
  /** A carry-over was asked of the result of earlier input. */
  early?: boolean;
  missing?: string[];
  blocks?: Block[];
  grid?: Grid;
  sheet?: Sheet;
  range?: { text: string; games: Game[]; summary: string };
  text?: string;
  bytes?: string;
};
