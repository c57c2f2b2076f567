export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Playwright follows an error's first line with a long log of its calls. */
export function firstLineOf(error: unknown): string {
  const [firstLine = ''] = messageOf(error).split('\n');
  return firstLine;
}
