/** How things are put to someone who has only a phone. */

import type { Glimpse, Loop } from '../../schemas/index.ts';
import { oneLine } from '../base/text.ts';
import { describeStatus } from '../policy/phase.ts';

/** Whatever is not text, or is empty, is left out. */
type Part = string | false | null | undefined | 0;

const LONGEST_REASON = 300;
const COMMAND_IN_HINT =
  /`loop ((?:approve|reject|answer|resolve|cancel|retry|accept|status|list|show|pause|resume|cost|report)\b[^`]*)`/g;
/** A sentence, or the end of one, that has the reader change one of the home's files. */
const ORDER_TO_EDIT =
  /(?:\b(?:Set|Add|Raise|Lower|Change|Correct|Check|Give|Remove|Rename|Put|List|Name|Delete|Edit|Write|It is under)|, or (?:set|add|raise|give))\b(?:[^.\n]|\.(?=\w)){0,200}?(?:config\/\w+\.yaml|\.env\b)(?:[^.\n]|\.(?=\w)){0,200}\.?(?: For a free one: .*)?/g;

/** The hint of a loop that waits for its time. From a phone, that takes no computer. */
const ORDER_TO_EDIT_LOOP = /To start it sooner, edit .*\.json\./;

export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join('\n\n');
export const lines = (...parts: Part[]): string => parts.filter(Boolean).join('\n');

/** Hints name the terminal's commands. This puts the chat's in their place. */
export const forChat = (text: string): string =>
  text
    .replaceAll('`loop remember --list`', '/remember')
    .replace(COMMAND_IN_HINT, (_, typed: string) => `/${typed.replace(/ --(all\b)?/, ' ').trim()}`);

/** In a message about the loop, a word in reply does what a command with its id would. */
function withWordsForCommands(text: string, loop: string): string {
  const command = new RegExp(`(Run |^|(?<=[.!] ))?\`loop (retry|cancel) ${loop}\``, 'gm');
  return text.replace(command, (_, opening: string | undefined, word: string) => {
    if (opening === undefined) return `“${word}”`;
    return opening ? `Say “${word}”` : `Saying “${word}”`;
  });
}

/** For the home's own words on what is wrong and what would help. `loop` is the one that the message is about. */
export function forPhone(text: string, loop?: string | null): string {
  const pointer = `That takes a change at your computer, where ‘loop ${loop ? `show ${loop}` : 'status'}’ has the details.`;
  let hasPointed = false;
  const withoutEdits = text
    .replace(ORDER_TO_EDIT_LOOP, 'You can ask me to move it.')
    .replace(ORDER_TO_EDIT, (order) => {
      const ending = order.startsWith(',') ? '. ' : '';
      const replacement = hasPointed ? ending.trim() : ending + pointer;
      hasPointed = true;
      return replacement;
    });
  const worded = forChat(loop ? withWordsForCommands(withoutEdits, loop) : withoutEdits);
  return !hasPointed && worded.includes('`loop ')
    ? `${worded}\nThe commands that start with “loop” are for your computer.`
    : worded;
}

type Standing = Pick<Glimpse, 'id' | 'title' | 'status' | 'waiting_for' | 'phase' | 'interrupted' | 'grade'>;

export const describeInOneLine = (loop: Standing): string => `${loop.title} (${loop.id}): ${describeStatus(loop)}`;

type Explained = Standing & Pick<Loop, 'why' | 'hint'>;

const describeReason = ({ why, hint }: Explained): string => forPhone(lines(oneLine(why, LONGEST_REASON), hint));

/** With its id, for a message that a reply cannot tie to this loop: a list, or a line in a terminal. */
export const describeLoop = (loop: Explained): string => lines(describeInOneLine(loop), describeReason(loop));

/** For the reply to a command that has named the loop. */
export const describeWithoutId = (loop: Explained): string =>
  lines(`${loop.title}: ${describeStatus(loop)}`, describeReason(loop));
