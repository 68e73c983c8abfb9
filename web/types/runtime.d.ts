// The site's files, and what the worker says of itself.

type SiteFile = { path: string; size: number; hash: string };
type Site = {
  tools: Record<Language, Tool[]>;
  words: Record<string, Texts>;
  textLimit: number;
  fileLimit: number;
  /** Each codec's name, and the name that people know it by. */
  encodings: [string, string][];
  plotly: string;
  /** Each chart's path, by names such as `nine-30`. */
  charts: Texts;
  /** The titles of the manual's pages, by name. */
  manual: Texts;
};

type RuntimeFiles = { start: SiteFile[]; onDemand: Record<string, SiteFile>; version: string };
/** `extra` marks the news of a file that is loaded on demand, while Python is running. */
type Loading = { type: "loading"; fraction: number; extra?: true };
type Failure = {
  type: "failed";
  cause: "download" | "start" | "crash" | "bug";
  detail: string;
  extra?: true;
};
type FromWorker = Update | Reply | Failure | Loading | { type: "ready"; lock: string };
type ToPython = { type: string; id: number; language: Language; [detail: string]: unknown };

/** Something that Python has asked for, and looks at again later; see pyapp/app/errands.py. */
type Errand = { state: "working" | "done" | "failed"; answers: Uint8Array[]; cancel(): void };
/** A file or an order for the library. Only Python reads `about`. */
type Parcel = { name: string; blob: Blob; about: Spec };
/** A worker is free once it has started, and after each task. One that failed has no result. */
type FromPoolWorker =
  { type: "free"; megabytes: number; lock?: string; result?: Uint8Array } | { type: "broken" };

/** A tool and one of its fields; see pyapp/app/destination.py. */
type Destination = { tool: string; field: string };
/** What the home page needs of the app. */
type HomeHost = {
  site: Site;
  engine: {
    ask(type: string, details: Spec): Promise<Reply & { destinations?: Destination[] }>;
  };
  openSaved(file?: Blob): Promise<void>;
  receive(tool: string, field: string, content: string | File[]): unknown;
};

/** Started by support.js, for the engine to take over. */
declare var firstWorker: Worker | undefined;
