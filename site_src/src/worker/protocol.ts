/** What passes between the page and the Python worker. Requests and results travel as JSON text. */

export type Outcome =
  /** `lacksData` once any answer of this worker has had to do without a pack. */
  | { kind: "done"; lacksData: boolean }
  | { kind: "refused"; message: string; field: string | null }
  | { kind: "failed"; message: string; fatal: boolean };

export type StepListener = (job: number, result: string) => Promise<void>;

export interface JobOptions {
  /** The contents of the request's `files`, which Python reads as it goes. Such a job waits for the page to keep up. */
  blobs?: Blob[];
  /** The job rests while any other kind is running. */
  background?: boolean;
}

export interface PythonWorker {
  start(listener: StepListener): Promise<void>;
  run(job: number, endpoint: string, request: string, options: JobOptions): Promise<Outcome>;
  cancel(job: number): void;
}
