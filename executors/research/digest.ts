import { hash } from 'node:crypto';

/** The start of the text's SHA-256. A schedule stores these, so a change would make every item new again. */
export const digestOf = (text: string, length: number): string => hash('sha256', text, 'base64url').slice(0, length);
