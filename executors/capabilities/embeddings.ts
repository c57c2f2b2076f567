export interface Similarities {
  /** For each text, in order, the cosine of its vector and the query's. Undefined for one that has no vector yet. */
  scores: (number | undefined)[];
  /** If any is undefined: a sentence for the owner that says why, and what would mend it. */
  problem?: string;
}

/** Compares texts by meaning, with the configured embeddings model. Vectors are cached by the hash of their text. */
export interface Embeddings {
  /** It costs nothing, so `prepare` may read it. */
  isConfigured: boolean;
  /**
   * Texts that have no vector yet get one, in order, for as long as time and the budget allow. It never throws for a
   * model that fails, since the caller can still rank by words.
   */
  compare(query: string, texts: string[]): Promise<Similarities>;
}
