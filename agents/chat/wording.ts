import type { Glimpse, Loop } from '../../schemas/index.ts';
import { oneLine } from '../base/text.ts';
import { describeStatus } from '../policy/phase.ts';

const LONGEST_REASON = 300;
const COMMAND_IN_HINT =
  /`loop ((?:approve|reject|answer|resolve|cancel|retry|accept|status|list|show|pause|resume)\b[^`]*)`/g;

/** Hints name the terminal's commands. This puts the chat's in their place. */
export const forChat = (text: string): string =>
  text.replace(COMMAND_IN_HINT, (_, typed: string) => `/${typed.replace(/ --(all\b)?/, ' ').trim()}`);

type Standing = Pick<Glimpse, 'id' | 'title' | 'status' | 'waiting_for' | 'phase' | 'grade'>;

export const describeInOneLine = (loop: Standing): string => `${loop.title} (${loop.id}): ${describeStatus(loop)}`;

export function describeLoop(loop: Standing & Pick<Loop, 'why' | 'hint'>): string {
  const lines = [describeInOneLine(loop), oneLine(loop.why, LONGEST_REASON), forChat(loop.hint ?? '')];
  return lines.filter(Boolean).join('\n');
}

export const paragraphs = (...parts: (string | null)[]): string => parts.filter(Boolean).join('\n\n');
