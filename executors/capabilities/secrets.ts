/** Recognises secrets without revealing any: the home's own, and anything shaped like a well-known key. */
export interface Secrets {
  /** What was found, in words that are safe to show, such as "the value of TELEGRAM_BOT_TOKEN". */
  find(text: string): string[];
  redact(text: string): string;
  /** Puts a star for each character of each secret, so that offsets and lines stay as they were. */
  mask(text: string): string;
}
