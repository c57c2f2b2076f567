/** How often research cites the right file among its first three, beside plain BM25 over sections. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ResearchOutput } from '../../schemas/index.ts';
import { loop, node, ROOT } from './measure.ts';
import questions from './questions.json' with { type: 'json' };
import { newHome } from './speed.ts';

const SOURCES_COMPARED = 3;
/** The usual parameters of BM25. */
const K1 = 1.2;
const B = 0.75;

interface Question {
  question: string;
  /** A pattern for the right files. Absent if the documentation has no answer. */
  file?: string;
}

interface Section {
  file: string;
  words: string[];
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\w+/g) ?? [];

function readSections(folder: string): Section[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => /\.mdx?$/.test(file));
  return files.flatMap((file) => {
    const texts = readFileSync(join(folder, file), 'utf8').split(/^(?=#+ )/m);
    return texts.map((text) => ({ file, words: wordsOf(text) }));
  });
}

/** The files of the best sections. */
function askPlainBm25(question: string, sections: Section[]): string[] {
  const averageLength = sections.reduce((sum, { words }) => sum + words.length, 0) / sections.length;
  const scored = sections.map((section) => ({ ...section, score: 0 }));
  for (const term of new Set(wordsOf(question))) {
    const holders = scored.filter(({ words }) => words.includes(term));
    const idf = Math.log(1 + (sections.length - holders.length + 0.5) / (holders.length + 0.5));
    for (const section of holders) {
      const count = section.words.filter((word) => word === term).length;
      const saturation = K1 * (1 - B + (B * section.words.length) / averageLength);
      section.score += (idf * count * (K1 + 1)) / (count + saturation);
    }
  }
  scored.sort((a, b) => b.score - a.score);
  return scored.slice(0, SOURCES_COMPARED).map(({ file }) => file);
}

/** The files of the first citations. */
function askResearch(question: string, folder: string, home: string): string[] {
  const command = loop(home, 'run', question, '--executor', 'research', '--workspace', folder, '--json');
  // It exits with 1 if it finds no evidence.
  const { stdout } = node(command, [0, 1]);
  const view: { output: ResearchOutput | null } = JSON.parse(stdout);
  const citations = view.output?.citations ?? [];
  return citations.slice(0, SOURCES_COMPARED).map(({ source }) => source);
}

/** To a question that has no answer, the right reply is to cite nothing. */
function isRight(sources: string[], { file }: Question): boolean {
  if (!file) return !sources.length;
  return sources.some((source) => new RegExp(file).test(source));
}

function measureSet(docs: string, set: Question[], home: string): void {
  const folder = join(ROOT, docs);
  if (!existsSync(folder)) {
    console.log(`${docs} is not there. \`npm test\` installs it.`);
    return;
  }

  let answered = 0;
  let refused = 0;
  for (const entry of set) {
    const cited = askResearch(entry.question, folder, home);
    if (!isRight(cited, entry)) console.log(`  missed: ${entry.question} → ${cited.join(', ') || 'no evidence'}`);
    else if (entry.file) answered++;
    else refused++;
  }

  const sections = readSections(folder);
  const answerable = set.filter(({ file }) => file);
  const answeredByBm25 = answerable.filter((entry) => isRight(askPlainBm25(entry.question, sections), entry));
  const answers = `${answered} of ${answerable.length} (plain BM25: ${answeredByBm25.length})`;
  const refusals = `refused ${refused} of ${set.length - answerable.length} that it does not answer`;
  console.log(`${docs}: ${answers}; ${refusals}`);
}

export function quality(): void {
  const home = newHome();
  for (const [docs, set] of Object.entries<Question[]>(questions.sets)) measureSet(docs, set, home);
}
