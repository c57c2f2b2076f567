/** Finds what could not be read as text in a file that people write, and says where it is. */
import { isUtf8 } from 'node:buffer';

export interface Damage {
  offset: number;
  message: string;
  hint: string;
}

/** Counted from 1. */
export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

/** The first damage in `text`, which is all or part of what `decodeText` made of `bytes`. */
export function findDamage(text: string, bytes: Uint8Array): Damage | null {
  const zero = text.indexOf('\0');
  if (zero >= 0) {
    const message = 'this holds a zero byte, so it is binary, or UTF-16 without a byte-order mark.';
    return { offset: zero, message, hint: 'Save it as UTF-8.' };
  }
  const replaced = text.indexOf('\ufffd');
  if (replaced < 0 || isUtf8(bytes)) return null;
  const hint = 'Type the damaged character again. Save it as UTF-8.';
  return { offset: replaced, message: 'this line holds bytes that are not UTF-8 or UTF-16 text.', hint };
}
