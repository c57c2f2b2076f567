export interface Scratch {
  /** Makes an empty private folder outside the home. It is removed when the step ends, or later if that is killed. */
  folder(): string;
}
