/** What a verdict shows and does not show, for a reader who has only the commit or the pull request. */
import type { Check, Verdict } from '../../../schemas/index.ts';
import { namesGap } from '../../../schemas/wording.ts';
import type { Secrets } from '../../capabilities/secrets.ts';
import { GRADE_MEANINGS } from '../../shared/check.ts';
import { wrap } from './blocks.ts';
import { cleanLine } from './cleaning.ts';

export type Findings = Pick<Verdict, 'outcome' | 'grade' | 'checks'>;

export interface Evidence {
  /** It starts with the grade that the work has once it is delivered. */
  grade: string;
  /** Each line has been cleaned. No list is empty. */
  lists: { label: string; lines: string[] }[];
}

interface Reading {
  /** The commands among the checks. */
  commands: string[];
  /** The verdict is on several commits, each of which has evidence of its own. */
  isStack?: boolean;
  longestLine: number;
  secrets: Secrets;
}

const LONGEST_COMMAND = 120;
const MOST_LINES_IN_COMMIT = 6;
/** These say nothing that the grade and the diff do not. */
const ROUTINE = ['diff', 'owner', 'objection'];
/** Advice on the home's settings is for its owner. */
const ADVICE = /config\/\w+\.yaml|known_failures|^Give each of its parts/;
const STILL_RED = /^Only known failures are red/;
const NO_PROOF = 'No test fails without this change and passes with it.';
const NO_CHALLENGER = 'No second agent looked for faults.';

function describeGrade({ outcome, grade = 'unproven' }: Findings): string {
  if (outcome === 'review') return `reviewed once the owner approves it, and ${grade} until then.`;
  return `${grade}. ${GRADE_MEANINGS[grade]}`;
}

/** After its first line, a command's detail is that command's output. */
function sentencesOf({ name, detail }: Check, { commands }: Reading): string[] {
  const [firstLine = ''] = detail.split('\n');
  const sentences = (commands.includes(name) ? firstLine : detail).split(/(?<=\.) (?=[A-Z])/);
  return sentences.filter((sentence) => !ADVICE.test(sentence));
}

function describeCheck({ name }: Check, sentences: string[], { commands, longestLine, secrets }: Reading): string {
  const command = commands.includes(name) && cleanLine(name, LONGEST_COMMAND, secrets).replaceAll('`', '');
  const words = sentences.join(' ');
  if (command) return `\`${command}\`: ${cleanLine(words, longestLine, secrets)}`;
  return cleanLine(`${name}: ${words}`, longestLine, secrets);
}

function listUnsaidGaps(checks: Check[]): string[] {
  const speaksOfProof = ({ name, earns, detail }: Check): boolean =>
    name === 'proof' || earns === 'tested' || detail.includes('red became green');
  const gaps: string[] = [];
  if (!checks.some(speaksOfProof)) gaps.push(NO_PROOF);
  if (!checks.some(({ name }) => name === 'challenger' || name === 'objection')) gaps.push(NO_CHALLENGER);
  return gaps;
}

export function readEvidence(findings: Findings, reading: Reading): Evidence {
  const checked: string[] = [];
  const held: string[] = [];
  const gaps: string[] = [];
  // What earns the grade goes first, so that a list that is cut keeps it.
  const earning = findings.checks.filter(({ earns }) => earns);
  for (const check of new Set([...earning, ...findings.checks])) {
    const sentences = sentencesOf(check, reading);
    const stillRed = sentences.filter((sentence) => STILL_RED.test(sentence));
    const rest = sentences.filter((sentence) => !STILL_RED.test(sentence));
    const line = describeCheck(check, rest, reading);
    if (stillRed.length) gaps.push(describeCheck(check, stillRed, reading));
    if (check.outcome !== 'pass') held.push(line);
    else if (namesGap(check)) gaps.push(line);
    else if (!ROUTINE.includes(check.name)) checked.push(line);
  }
  if (!reading.isStack) gaps.push(...listUnsaidGaps(findings.checks));
  const lists = [
    { label: 'Checked', lines: checked },
    { label: 'Held for review', lines: held },
    { label: 'Not shown', lines: gaps },
  ];
  return { grade: describeGrade(findings), lists: lists.filter(({ lines }) => lines.length) };
}

/** The first lines, and then one that counts the others. */
export function firstOf(lines: string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : lines;
}

/** One paragraph of a commit's message. */
export function formatEvidence({ grade, lists }: Evidence): string {
  const formatList = ({ label, lines }: Evidence['lists'][number]): string[] => [
    `${label}:`,
    ...firstOf(lines, MOST_LINES_IN_COMMIT).map((line) => wrap(`- ${line}`, '  ')),
  ];
  return [wrap(`Grade: ${grade}`), ...lists.flatMap(formatList)].join('\n');
}
