/** How often research cites the right file among its first three, beside plain BM25 over sections. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ShowView } from '../../schemas/index.ts';
import { loop, node, ROOT } from './measure.ts';
import questions from './questions.json' with { type: 'json' };
import { newHome } from './speed.ts';

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\w+/g) ?? [];

function plainBm25(folder: string): (question: string) => string[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => /\.mdx?$/.test(file));
  const sections = files.flatMap((file) =>
    readFileSync(join(folder, file), 'utf8')
      .split(/^(?=#+ )/m)
      .map((text) => ({ file, words: wordsOf(text) })),
  );
  const average = sections.reduce((sum, { words }) => sum + words.length, 0) / sections.length;
  return (question) => {
    const scored = sections.map(({ file }) => ({ file, score: 0 }));
    for (const term of new Set(wordsOf(question))) {
      const counts = sections.map(({ words }) => words.filter((word) => word === term).length);
      const holding = counts.filter(Boolean).length;
      const rarity = Math.log(1 + (sections.length - holding + 0.5) / (holding + 0.5));
      for (const [index, section] of scored.entries()) {
        const [count = 0, length = 0] = [counts[index], sections[index]?.words.length];
        section.score += (rarity * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * length) / average));
      }
    }
    return scored
      .sort((a, b) => b.score - a.score)
      .slice(0, 3)
      .map(({ file }) => file);
  };
}

export function quality(): void {
  const home = newHome();
  for (const [docs, set] of Object.entries<{ question: string; file?: string }[]>(questions.sets)) {
    const folder = join(ROOT, docs);
    if (!existsSync(folder)) {
      console.log(`${docs} is not there. \`npm test\` installs it.`);
      continue;
    }
    const baseline = plainBm25(folder);
    const tally = { ours: 0, bm25: 0, answerable: 0, refused: 0 };
    for (const { question, file } of set) {
      const view: ShowView = JSON.parse(
        node(loop(home, 'run', question, '--executor', 'research', '--workspace', folder, '--json'), [0, 1]).stdout,
      );
      const cited = ((view.output?.citations ?? []) as { source: string }[]).slice(0, 3).map(({ source }) => source);
      const isRight = (sources: string[]): boolean =>
        file ? sources.some((source) => new RegExp(file).test(source)) : !sources.length;
      if (!isRight(cited)) console.log(`  missed: ${question} → ${cited.join(', ') || 'no evidence'}`);
      tally[file ? 'ours' : 'refused'] += Number(isRight(cited));
      if (!file) continue;
      tally.answerable++;
      tally.bm25 += Number(isRight(baseline(question)));
    }
    const { ours, bm25, answerable, refused } = tally;
    console.log(
      `${docs}: ${ours} of ${answerable} (plain BM25: ${bm25}); refused ${refused} of ${set.length - answerable} that it does not answer`,
    );
  }
}
