export interface Fact {
  /** As `loop remember --list` shows it. */
  id: string;
  text: string;
}

/** What the home remembers. */
export interface Memory {
  /** Without the pinned rules, which every brief has. */
  facts(): Fact[];
  rules(): Fact[];
}
