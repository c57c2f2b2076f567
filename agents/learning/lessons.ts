/** What a closed loop has to teach: how its workspace's tests are run, and what the owner set right. */

import type { Loop, Origin } from '../../schemas/index.ts';
import type { HomeSecrets } from '../base/secrets.ts';
import { oneLine } from '../base/text.ts';
import { localDay } from '../base/time.ts';
import { passedChecksOf } from '../loops/lessons.ts';
import { lineage, verifiedAttemptOf } from '../loops/records.ts';
import { isCorrection, lastingQuestion, lastingSentences } from '../policy/corrections.ts';
import { isWordedAsSecret, mayAskForSecret } from '../policy/secret-wording.ts';
import { runsTests, runsWholeSuite } from '../policy/test-commands.ts';
import type { Settings } from '../runtime/settings.ts';
import type { Snapshot } from '../store/reader.ts';
import { withOccasion } from './wording.ts';

export interface Lesson {
  kind: 'tests' | 'note' | 'answer' | 'follow-up';
  /** What was learned, with the occasion on which it was said. */
  text: string;
  /** It may be kept without asking. */
  isTrusted: boolean;
  /** It is better than nothing, but replaces nothing. */
  isPartial?: boolean;
}

type Teacher = Pick<Settings, 'executors' | 'secrets'>;

const MOST_CORRECTIONS = 5;
const LONGEST_TESTS_FACT = 400;
const LONGEST_OCCASION = 80;

/** The ways in by which a request has the owner's words, or those of the owner's assistant. */
const ASKED_IN_PERSON: Origin['source'][] = ['cli', 'inbox', 'telegram', 'dashboard', 'library', 'mcp'];

const mayHoldSecret = (secrets: HomeSecrets, text: string): boolean =>
  secrets.find(text).length > 0 || isWordedAsSecret(text);

/** A request that came by MCP was written by an agent, and so were its checks. */
const isAskedByAgent = (state: Snapshot, id: string): boolean => lineage(state, id).at(-1)?.origin.source === 'mcp';

function lessonOnTests(state: Snapshot, { executors, secrets }: Teacher, loop: Loop): Lesson[] {
  if (!executors.traitsOf(loop.executor).makesCommits) return [];
  const passed = passedChecksOf(state, loop).filter((command) => !mayHoldSecret(secrets, command));
  const checks = verifiedAttemptOf(state, loop)?.verdict.checks ?? [];
  const tests = passed.filter((command) => checks.some((check) => check.name === command && runsTests(check)));
  // Checks that did not come with the request are the workspace's own, and so are not for one task.
  const suites = loop.checks.length ? tests.filter(runsWholeSuite) : tests;
  const commands = suites.length ? suites : tests;
  const text = `The tests are run with ${commands.map((command) => `\`${command}\``).join(' and ')}.`;
  if (!commands.length || text.length > LONGEST_TESTS_FACT) return [];
  const isAgentsChoice = loop.checks.length > 0 && isAskedByAgent(state, loop.id);
  const isTrusted = !loop.untrusted && !isAgentsChoice;
  return [{ kind: 'tests', text, isTrusted, isPartial: !suites.length }];
}

/** An answer that can be understood by itself is kept by itself. */
function statementsInAnswer({ question, answer }: Loop['answers'][number], secrets: HomeSecrets): string[] {
  if (mayHoldSecret(secrets, question) || mayAskForSecret(question)) return [];
  const sentences = lastingSentences(answer);
  if (sentences.length) return sentences;
  const asked = lastingQuestion(question, answer);
  return asked ? [`Asked “${asked}”, the owner answered: ${answer}`] : [];
}

/** The request that the owner was speaking of. A step's own text may be a model's, so it is the first of its line. */
function occasionOf(state: Snapshot, secrets: HomeSecrets, id: string): string | undefined {
  const text = lineage(state, id).at(-1)?.text;
  if (!text || isAskedByAgent(state, id) || mayHoldSecret(secrets, text)) return undefined;
  return oneLine(text, LONGEST_OCCASION);
}

function lessonsFromOwner(state: Snapshot, { executors, secrets }: Teacher, loop: Loop): Lesson[] {
  // What is said about a message or a reminder is its wording.
  if (executors.traitsOf(loop.executor).oneOff) return [];
  const day = localDay(loop.moved_at, state.zone);
  const toLessons = (kind: Lesson['kind'], statements: string[], about: string, isTrusted: boolean): Lesson[] =>
    statements
      .filter((statement) => !mayHoldSecret(secrets, statement))
      .map((statement) => ({ kind, text: withOccasion(statement, day, occasionOf(state, secrets, about)), isTrusted }));

  const lessons: Lesson[] = [];
  if (loop.follows && ASKED_IN_PERSON.includes(loop.origin.source) && isCorrection(loop.text)) {
    const isMarked = loop.untrusted || state.loop(loop.follows)?.untrusted;
    const isTrusted = !isMarked && !isAskedByAgent(state, loop.id);
    lessons.push(...toLessons('follow-up', lastingSentences(loop.text), loop.follows, isTrusted));
  }
  // The other executors ask only for what is missing from one request, such as a file's name.
  if (executors.get(loop.executor)?.needs.includes('agents')) {
    const statements = loop.answers.flatMap((answered) => statementsInAnswer(answered, secrets));
    lessons.push(...toLessons('answer', statements, loop.id, !loop.untrusted));
  }
  lessons.push(...toLessons('note', loop.notes.flatMap(lastingSentences), loop.id, !loop.untrusted));
  return lessons.slice(-MOST_CORRECTIONS);
}

/** Nothing comes from what an agent said of its work. */
export function lessonsOf(state: Snapshot, teacher: Teacher, loop: Loop): Lesson[] {
  return [...lessonOnTests(state, teacher, loop), ...lessonsFromOwner(state, teacher, loop)];
}
