import type { Loop } from '../../schemas/index.ts';
import { oneLine } from '../base/text.ts';

/** Hints name the terminal's commands, and a phone has these in their place. */
export const forChat = (text: string): string =>
  text.replace(
    /`loop ((?:approve|reject|answer|resolve|cancel|retry|accept|status|list|show|pause|resume)\b[^`]*)`/g,
    (_, typed: string) => `/${typed.replace(/ --(all\b)?/, ' ').trim()}`,
  );

type Standing = Pick<Loop, 'id' | 'title' | 'status' | 'waiting_for'> & Partial<Pick<Loop, 'why' | 'hint'>>;

export const describeLoop = ({ id, title, status, waiting_for, why, hint }: Standing): string =>
  [
    `${title} (${id}): ${waiting_for ? `waiting for ${waiting_for}` : status}`,
    why && oneLine(why, 300),
    hint && forChat(hint),
  ]
    .filter(Boolean)
    .join('\n');
