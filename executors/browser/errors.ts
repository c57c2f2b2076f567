import { messageOf } from '../shared/error-message.ts';

/** Playwright follows an error's first line with a long log of its calls. */
export function firstLineOf(error: unknown): string {
  const [firstLine = ''] = messageOf(error).split('\n');
  return firstLine;
}
