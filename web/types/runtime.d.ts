// The site's files, and what the worker says of itself.

type SiteFile = { path: string; size: number; hash: string };
type Site = {
  tools: Record<Language, Tool[]>;
  words: Record<string, Texts>;
  textLimit: number;
  fileLimit: number;
  plotly: string;
};

type RuntimeFiles = { start: SiteFile[]; onDemand: Record<string, SiteFile> };
type Failure = { type: "failed"; cause: "download" | "start" | "crash" | "bug"; detail: string };
type FromWorker =
  | Update
  | Reply
  | Failure
  | { type: "loading"; fraction: number /** A file needed after the start. */; extra?: true }
  | { type: "ready"; lock: string };
type ToPython = { type: string; id: number; language: Language; [detail: string]: unknown };

/** Started by support.js, for the engine to take over. */
declare var firstWorker: Worker | undefined;
