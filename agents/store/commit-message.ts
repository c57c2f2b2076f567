/** The message of a commit of state/, made from the facts in the journal. */
import type { Fact } from '../../schemas/index.ts';
import { oneLine, printable } from '../base/text.ts';
import type { Journal } from './journal.ts';

const FACTS_IN_MESSAGE = 200;
const SUBJECT_LENGTH = 90;
const LINE_LENGTH = 300;

/** The types of fact that a subject line should name, most important first. */
const HEADLINES = [
  'adopted',
  'copied',
  'repaired',
  'uncertain',
  'failed',
  'done',
  'cancelled',
  'damaged',
  'edited',
  'waiting',
];

/** Oldest first. It reads back from `last`, and stops once there are enough. */
function readLatestFacts(journal: Journal, after: number, last: number): Fact[] {
  const facts: Fact[] = [];
  for (let seq = last; seq > after && facts.length < FACTS_IN_MESSAGE; seq--) {
    facts.unshift(...journal.read(seq).facts);
  }
  return facts;
}

function chooseHeadline(facts: Fact[]): Fact | undefined {
  for (const type of HEADLINES) {
    const latest = facts.findLast((fact) => fact.type === type);
    if (latest) return latest;
  }
  return facts.at(-1);
}

function describeFact({ loop, says }: Fact, length: number): string {
  const text = loop ? `${loop} ${says}` : says;
  return printable(oneLine(text, length));
}

function describeFacts(facts: Fact[]): string {
  const headline = chooseHeadline(facts);
  if (!headline) return 'Bring the files up to date';
  const otherLoops = new Set(facts.map(({ loop }) => loop).filter((loop) => loop && loop !== headline.loop));
  const more = otherLoops.size ? ` (and ${otherLoops.size} more)` : '';
  const lines = facts.slice(-FACTS_IN_MESSAGE).map((fact) => `- ${describeFact(fact, LINE_LENGTH)}`);
  return `${describeFact(headline, SUBJECT_LENGTH)}${more}\n\n${lines.join('\n')}`;
}

/** For the entries that follow `after`, up to `last`. */
export function composeCommitMessage(journal: Journal, after: number, last: number): string {
  const facts = readLatestFacts(journal, after, last);
  return `${describeFacts(facts)}\n\nJournal-Entry: ${last}\n`;
}
