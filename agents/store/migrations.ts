/**
 * Step N takes a document from format N + 1 to format N + 2. A step is pure, sees every kind of document, and returns
 * those that it does not change as they are.
 */
export const MIGRATIONS: ((path: string, document: unknown) => unknown)[] = [
  // Format 2 adds packs and optional fields, and its files leave out usual values. Every older document fits it as it is.
  (_path, document) => document,
];
