/** Challenges an answer in words. The judge's objection is a quote, which stands if it is found. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Objection } from '../../schemas/index.ts';
import type { Challenge, Challenger, Contested, Ruling } from '../challenge.ts';
import type { Tools } from '../contract.ts';

/** Anything shorter is found in most texts by chance. */
const SHORTEST_QUOTE = 4;

/** The texts that an answer rests on, by the names that a judge may give them. */
export type Sources = Map<string, string>;

interface Judgement {
  contested: Contested<unknown, { account?: string }>;
  answer: string;
  /** Tells the judge what the folder holds. */
  material: string;
  place: { cwd: string; read?: string[] };
}

function describeEarlier({ earlier, result }: Judgement['contested']): string {
  if (!earlier.length) return '';
  const objections = earlier.map(({ claim, quote }) => `- ${claim} ("${quote}")`).join('\n');
  const reply = result.account ? `\n\nThe author now says: ${result.account}` : '';
  return `## Objections to earlier drafts\n\nRepeat any that still holds.\n\n${objections}${reply}`;
}

export async function inviteJudge(
  { contested, answer, material, place }: Judgement,
  challenger: Challenger,
  { prompts }: Tools<'prompts'>,
): Promise<Challenge> {
  const values = { request: contested.request, answer, material, earlier: describeEarlier(contested) };
  const { objections, trouble } = await challenger({ brief: prompts.render('judge', values), ...place });
  return { objections: objections.map(({ claim, quote, source }) => ({ claim, quote, source })), trouble };
}

/** Writes each source to a numbered file in a new folder. Returns the folder, and a list of its files for the judge. */
export function layOutSources(sources: Sources, { scratch }: Tools<'scratch'>): Pick<Judgement, 'material' | 'place'> {
  const cwd = scratch.folder();
  const lines = [...sources].map(([name, text], index) => {
    const file = `source-${index + 1}.txt`;
    writeFileSync(join(cwd, file), text);
    return `- ${file}: ${name}`;
  });
  return {
    place: { cwd },
    material: `The current folder holds what the answer was written from:\n\n${lines.join('\n')}`,
  };
}

/** Line breaks, quotation marks and case are easily changed in copying. */
const normalise = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[‘’“”"]/g, "'")
    .replace(/\s+/g, ' ')
    .trim();

/** `texts` are all the places in which the quote may be: the sources, the answer and the request. */
export function ruleOnQuote({ quote }: Objection, texts: Sources): Ruling {
  const wanted = normalise(quote ?? '');
  if (wanted.length < SHORTEST_QUOTE) return { outcome: 'untried', reason: 'It gives no quote to look for.' };
  for (const [name, text] of texts) {
    if (normalise(text).includes(wanted)) return { outcome: 'stands', reason: `Its quote is in ${name}.` };
  }
  return { outcome: 'falls', reason: 'Its quote is nowhere to be found, so it counts for nothing.' };
}

export const withAnswerAndRequest = (sources: Sources, answer: string, request: string): Sources =>
  new Map([...sources, ['the answer', answer], ['the request', request]]);
