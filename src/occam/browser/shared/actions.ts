// What a page can ask of Python, and what comes back. `occam/worker` has a function for each.

export type Point = [x: number, y: number];
export type Answer = string | (string | null)[] | null;

/** `pieces` is the message as plain text and code in turn. */
export interface Feedback {
  correct?: boolean | null;
  message?: string;
  pieces?: string[];
  solved?: boolean;
}

/** An answer as it is stored. `filed` says that it is also in a file. */
export interface AnswerRecord extends Feedback {
  answer?: Answer;
  seed?: number;
  time?: number;
  filed?: boolean;
}

export type Records = Record<string, AnswerRecord>;
export type Decisions = Record<string, string>;
export type Variant = { seed: number; question: string; help: string };
export type CodeToRun = { id: string; source: string; seconds: number };
export type WorkbenchParts = Record<string, string>;
export interface WorkbenchRequest {
  source?: string;
  text?: true;
  example?: string;
  choices?: Record<string, unknown>;
  download?: string;
}

/** With `source`, the reader's own code runs, and may print or fail. */
type Explorer = { name: string; source?: string };
type Printed = { printed?: string; error?: string };

export interface Actions {
  draw(
    args: Explorer & { positions: Record<string, number>; points?: Point[] | null },
  ): Printed & { figure: string; sentence: string; piece: string };
  restore(
    args: Explorer & { link: string },
  ): Printed & { positions: Record<string, number>; points: Point[] | null; problem: string };
  run(args: Explorer): Printed & { title: string; controls: string };
  workbench(args: { request: WorkbenchRequest }): WorkbenchParts;

  check(args: { id: string; answer: Answer; seed?: number }): Feedback;
  variant(args: { id: string; seed: number; fresh?: boolean }): Variant;
  identify(args: { student: string }): string;
  homework(args: { id: string; student: string }): string;
  save(args: { student: string; records: Records }): [name: string, text: string, holds: string];
  whose(args: { size: number }): { id: string; spelling: string; assignment: string | null };
  load(args: { records: Records; replace: boolean | string[] }): {
    taken: Records;
    differing: string;
    sentence: string;
  };

  open_gradebook(args: { id: string }): null;
  add_file(args: { name: string; size: number }): { row: number; code: CodeToRun[] }[];
  outcome(args: { id: string; code: string }): unknown;
  judge(args: { row: number; id: string; result: unknown }): null;
  review(args: { decisions: Decisions }): { html: string; sentence: string; students: number };
  marks(args: { decisions: Decisions }): { html: string; csv: string };
  open_sheet(args: { size: number }): string;
  fill_sheet(args: { column: number | null; id_column: number | null; full_marks: number | null }): {
    html: string;
    sentence: string;
    csv: string;
  };
}

export type Action = keyof Actions;
export type Arguments<Name extends Action> = Parameters<Actions[Name]>[0];
export type Result<Name extends Action> = ReturnType<Actions[Name]>;

/** `bytes` is an upload, and `needs` a bundle of wheels. */
export interface Request {
  id: number;
  action: Action;
  args: object;
  bytes?: ArrayBuffer;
  needs?: "readers";
}

/** `done` is the fraction done so far, and `broken` says why Python cannot start. */
export interface Reply {
  id?: number;
  result?: unknown;
  error?: string;
  done?: number;
  broken?: string;
}
