/** A pull request's title and body, from its commits and its verdict. */
import type { Secrets } from '../../capabilities/secrets.ts';
import { workspaceOf } from '../action.ts';
import { Commits } from '../commits.ts';
import type { CodeTools, Landing } from '../types.ts';
import { asMarkdown, escapeMarkdown } from './blocks.ts';
import { shorten } from './cleaning.ts';
import { titleIn } from './draft.ts';
import { firstOf, readEvidence } from './evidence.ts';
import { closingLines, gradeIn, type Message, parseMessage } from './message.ts';
import { fitTitle, readStyle } from './style.ts';
import { fillTemplate, readTemplate } from './template.ts';

/** GitHub's limits. */
const LONGEST_TITLE = 256;
const LONGEST_BODY = 65_536;
const LONGEST_LINE = 2000;

/** What a pull request is written from. */
type Subject = Pick<Landing, 'action' | 'result' | 'verdict'>;

interface Commit extends Required<Message> {
  id: string;
}

/** How much of each part a body has. */
interface Allowance {
  hasTemplate: boolean;
  /** For each list. */
  mostLines: number;
  longestLine: number;
}

/** The first with which the body fits is used. */
const ALLOWANCES: Allowance[] = [
  { hasTemplate: true, mostLines: Infinity, longestLine: LONGEST_LINE },
  { hasTemplate: true, mostLines: 100, longestLine: 300 },
  { hasTemplate: false, mostLines: 20, longestLine: 200 },
];

/** Oldest first. */
async function readCommits(commits: Commits, base: string, tip: string, secrets: Secrets): Promise<Commit[]> {
  const options = ['-z', '--reverse', '--first-parent', '--no-show-signature', '--format=%H%n%B'];
  const log = await commits.git('log', ...options, `${base}..${tip}`, '--');
  return log
    .split('\0')
    .filter(Boolean)
    .map((entry) => {
      const end = entry.indexOf('\n');
      return { id: entry.slice(0, end), ...parseMessage(entry.slice(end + 1), secrets) };
    });
}

const asList = (lines: string[], { mostLines }: Allowance): string =>
  firstOf(lines, mostLines)
    .map((line) => `- ${escapeMarkdown(line)}`)
    .join('\n');

function listCommits(commits: Commit[], allowance: Allowance): string {
  const lines = commits.map((commit) => `${commit.id.slice(0, 10)} ${commit.title} (${gradeIn(commit) ?? 'no grade'})`);
  return `It has ${commits.length} commits. Each one’s message has its explanation and evidence.\n\n${asList(lines, allowance)}`;
}

function writeTesting({ action, verdict }: Subject, isStack: boolean, allowance: Allowance, secrets: Secrets): string {
  if (!verdict) return '';
  const { longestLine } = allowance;
  const { grade, lists } = readEvidence(verdict, { commands: action.checks, isStack, longestLine, secrets });
  const paragraphs = lists.map(({ label, lines }) => `${label}:\n\n${asList(lines, allowance)}`);
  return [`Grade: ${grade.replace(/^\w+/, '**$&**')}`, ...paragraphs].join('\n\n');
}

/** The last line of the body, by which a pull request is known to be this loop's. */
export const markOf = ({ action }: Subject): string => `Loop: ${action.loop}`;

function writeBody(
  subject: Subject,
  commits: Commit[],
  template: string,
  allowance: Allowance,
  secrets: Secrets,
): string {
  const isBacklog = subject.action.executor === 'backlog';
  const hasSeveral = commits.length > 1;
  const tip = commits.at(-1);
  const explanation = tip && (asMarkdown(tip.explanation) || escapeMarkdown(tip.title));
  const description = [!(isBacklog && hasSeveral) && explanation, hasSeveral && listCommits(commits, allowance)];
  const filled = fillTemplate(allowance.hasTemplate ? template : '', {
    description: description.filter(Boolean).join('\n\n'),
    issues: closingLines([...new Set(commits.flatMap(({ closes }) => closes))]),
    testing: writeTesting(subject, isBacklog, allowance, secrets),
  });
  const omission = template && !allowance.hasTemplate && 'The repository’s template is left out for length.';
  return [filled, omission, markOf(subject)].filter(Boolean).join('\n\n');
}

export async function writePullRequest(subject: Subject, tools: CodeTools): Promise<{ title: string; body: string }> {
  const { action, result } = subject;
  const { base, commit } = result.output;
  const { secrets } = tools;
  const repository = await Commits.open(workspaceOf(action), tools);
  const [commits, template] = await Promise.all([
    readCommits(repository, base, commit, secrets),
    readTemplate(repository, base),
  ]);
  const isBacklog = action.executor === 'backlog' && commits.length > 1;
  const requested = isBacklog && titleIn(action.text, secrets);
  const title = requested ? fitTitle(requested, '', await readStyle(repository, base)) : commits.at(-1)?.title;
  let body = '';
  for (const allowance of ALLOWANCES) {
    body = writeBody(subject, commits, template, allowance, secrets);
    if (body.length <= LONGEST_BODY) break;
  }
  return { title: shorten(title || markOf(subject), LONGEST_TITLE), body: shorten(body, LONGEST_BODY) };
}
