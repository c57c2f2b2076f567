export interface Scratch {
  /** Makes an empty private folder outside the home. It is removed when the step ends, or later if the step is killed. */
  folder(): string;
  /** Copies a folder to a place that outlasts the step, and returns the copy's path. */
  keep(folder: string): string;
}
