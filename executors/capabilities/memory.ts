export interface Fact {
  /** As `loop remember --list` shows it. */
  id: string;
  text: string;
}

/** What the home remembers. */
export interface Memory {
  /** Pinned rules are not among them, since every brief has those. */
  facts(): Fact[];
}
