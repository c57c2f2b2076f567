import type { Glimpse } from '../../../schemas/generated/types.ts';

export type Standing = Pick<Glimpse, 'status' | 'waiting_for' | 'phase' | 'grade'>;

/** A loop whose verified effect is on its way is stored as `open` or `running`, and shown as "delivering". */
export function statusWord({ status, waiting_for, phase, grade }: Standing): string {
  const word = waiting_for ?? (phase === 'delivering' ? phase : status);
  return grade ? `${word}, ${grade}` : word;
}

export function dollars(usd: number): string {
  const decimals = usd > 0 && usd < 0.1 ? 4 : 2;
  return `$${usd.toFixed(decimals)}`;
}

export const shortTime = (at: string): string =>
  new Date(at).toLocaleString([], { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' });

/** Joins the parts with dots. Whatever is not text, or is empty, is left out. */
export const dottedList = (...parts: (string | false | null | undefined | 0)[]): string =>
  parts.filter(Boolean).join(' · ');
