export interface Scratch {
  /** Makes an empty private folder outside the home. It is removed when the step ends, or later if that is killed. */
  folder(): string;
  /** Saves a copy of a folder from being removed, and returns where it is. */
  keep(folder: string): string;
}
