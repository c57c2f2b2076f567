/** Has a judge compare an agent's answer with the files that it was answering about. */
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Objection } from '../../schemas/index.ts';
import { decodeText } from '../../schemas/text.ts';
import { inviteJudge, ruleOnQuote, type Sources, withAnswerAndRequest } from '../shared/judging.ts';
import { isInside } from '../shared/paths.ts';
import { citationsIn } from './citations.ts';
import { openPlace } from './place.ts';
import type { Dispatch } from './types.ts';

type Challenging = NonNullable<Dispatch['challenge']>;

const MOST_CITED_FILES = 50;
const LARGEST_FILE = 8 * 2 ** 20;

export const invite: Challenging['invite'] = async (contested, challenger, tools) => {
  const place = await openPlace(contested.action, tools);
  const material =
    'The current folder holds the files that the answer is about. Read them, and do not go by its citations.';
  return inviteJudge({ contested, answer: contested.result.summary, material, place }, challenger, tools);
};

/** Undefined unless it is a file of a readable size in the folder. */
function readFileInside(name: string, folder: string): string | undefined {
  const path = resolve(folder, name);
  if (!existsSync(path) || !isInside(realpathSync(path), folder)) return undefined;
  const stats = statSync(path);
  return stats.isFile() && stats.size <= LARGEST_FILE ? decodeText(readFileSync(path)) : undefined;
}

/** The file that the objection names, and those that the answer cites. */
function readQuotable({ source }: Objection, cited: string[], folder: string): Sources {
  const names = source ? [source.replace(/:\d+(-\d+)?$/, ''), ...cited] : cited;
  const sources: Sources = new Map();
  for (const name of names) {
    const text = readFileInside(name, folder);
    if (text !== undefined) sources.set(name, text);
  }
  return sources;
}

export const examine: Challenging['examine'] = async (objections, { action, result, request }, tools) => {
  const { cwd } = await openPlace(action, tools);
  const cited = [...new Set(citationsIn(result.output).map(({ path }) => path))].slice(0, MOST_CITED_FILES);
  return objections.map((objection) => {
    const texts = withAnswerAndRequest(readQuotable(objection, cited, cwd), result.summary, request);
    return ruleOnQuote(objection, texts);
  });
};
