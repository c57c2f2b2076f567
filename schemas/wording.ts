/** Words for the values that the core, the commands and the page all show. It uses nothing of Node's. */
import type { Glimpse, Grade } from './generated/types.ts';

/** The best comes first. */
export const GRADES: Grade[] = ['confirmed', 'tested', 'reviewed', 'unproven'];

export const withCommas = (count: number): string => count.toLocaleString('en-US');

export function dollars(usd: number): string {
  const decimals = usd > 0 && usd < 0.1 ? 4 : 2;
  return `$${usd.toFixed(decimals)}`;
}

export function describeSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export type Standing = Pick<Glimpse, 'status' | 'waiting_for' | 'phase' | 'interrupted' | 'grade'>;

/** A loop whose verified effect is on its way is stored as `open` or `running`, and shown as "delivering". */
export function statusWord(loop: Standing, describeWait: (wait: string) => string): string {
  const { status, waiting_for, phase, interrupted, grade } = loop;
  if (interrupted) return 'interrupted';
  const activity = phase === 'delivering' ? phase : status;
  const word = waiting_for ? describeWait(waiting_for) : activity;
  return grade ? `${word}, ${grade}` : word;
}
