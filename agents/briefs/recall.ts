/** Finds what bears on a request: remembered facts, earlier outcomes and skills. */
import { join } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { Matcher, queryTerms } from '../../executors/shared/terms.ts';
import type { Loop, Workspace } from '../../schemas/index.ts';
import { decodeText } from '../../schemas/text.ts';
import { namesIn, readCache, writeCache } from '../base/disk.ts';
import { clip } from '../base/text.ts';
import { readUserFile } from '../config/document.ts';
import { loadYaml } from '../config/yaml.ts';
import { answerOf } from '../loops/records.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { splitFrontMatter } from '../store/memory.ts';
import type { Store } from '../store/store.ts';

/** Best first, by the rarity of the request's words that each holds. Sharing only everyday words is not enough. */
export function mostRelevant<Item>(
  request: string,
  items: Item[],
  textOf: (item: Item) => string,
  most: number,
): Item[] {
  if (!items.length) return [];
  const matcher = new Matcher(queryTerms(request));
  const held = items.map((item) => new Set(matcher.hits(textOf(item))));
  const weights = matcher.terms.map(
    ({ need }, term) => need * Math.log(2 + items.length / (1 + held.filter((terms) => terms.has(term)).length)),
  );
  const scored = held.flatMap((terms, index) => {
    const score = [...terms].reduce((sum, term) => sum + (weights[term] ?? 0), 0);
    return [...terms].some((term) => (matcher.terms[term]?.need ?? 0) >= 1)
      ? { item: items[index] as Item, score }
      : [];
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  return scored
    .filter(({ score }) => score >= (best?.score ?? 0) / 2)
    .slice(0, most)
    .map(({ item }) => item);
}

const REMEMBERED_OUTCOMES = 5000;

type Digest = [id: string, rev: string, workspace: string | null, text: string];

/** A short form of each closed loop, kept as a hint. Those that read text from outside are left empty. */
function outcomes(store: Store): Digest[] {
  const file = join(store.work, 'outcomes.json');
  const known = new Map((readCache<{ digests: Digest[] }>(file).digests ?? []).map((digest) => [digest[0], digest]));
  const missing = [...store.catalog.loose].filter((id, index, all) => !known.has(id) || index >= all.length - 3);
  let isChanged = false;
  for (const loop of missing
    .flatMap((id) => store.loop(id) ?? [])
    .filter(({ id, moved_at }) => known.get(id)?.[1] !== moved_at)) {
    const result = clip(answerOf(store, loop)?.summary ?? loop.why, 700);
    const text =
      loop.untrusted || loop.status === 'cancelled' ? '' : `"${clip(loop.text, 300)}" (${loop.status}): ${result}`;
    known.set(loop.id, [loop.id, loop.moved_at, loop.workspace, text]);
    isChanged = true;
  }
  const digests = [...known.values()].slice(-REMEMBERED_OUTCOMES);
  if (isChanged) writeCache(file, { digests });
  return digests;
}

export function earlierOutcomes({ store }: Runtime, loop: Loop, except: string[]): string[] {
  const candidates = outcomes(store).filter(
    ([id, , workspace, text]) => text && workspace === loop.workspace && id !== loop.id && !except.includes(id),
  );
  return mostRelevant(loop.text, candidates.reverse(), ([, , , text]) => text, 3).map(([, , , text]) => text);
}

interface Skill {
  name: string;
  description: string;
  body: string;
  folder: string;
}

function readSkill(folder: string): Skill[] {
  try {
    const { head, body } = splitFrontMatter(decodeText(readUserFile(join(folder, 'SKILL.md')) ?? Buffer.alloc(0)));
    const { name, description } = loadYaml(head) as Partial<Skill>;
    return typeof name === 'string' && typeof description === 'string' ? [{ name, description, body, folder }] : [];
  } catch {
    return [];
  }
}

/** Each folder that should hold a skill, with the skill if it can be read. */
export function skillFolders(home: string, workspace: Workspace | null): { folder: string; skill?: Skill }[] {
  const roots = [
    join(home, 'prompts/skills'),
    ...(workspace ? ['.agents/skills', '.claude/skills', 'skills'].map((name) => join(workspace.path, name)) : []),
  ];
  // One that cannot be listed is kept, without a skill, so that `doctor` can name it.
  const list = (folder: string): string[] | undefined => tolerating(['ELOOP', 'EACCES'], () => namesIn(folder));
  const folders = roots
    .flatMap((root) => list(root)?.map((name) => join(root, name)) ?? [root])
    .filter((folder) => list(folder)?.includes('SKILL.md') ?? true);
  return folders.map((folder) => ({ folder, skill: readSkill(folder)[0] }));
}

export function relevantSkills({ home }: Runtime, loop: Loop, workspace: Workspace | null): string[] {
  const skills = skillFolders(home, workspace).flatMap(({ skill }) => skill ?? []);
  return mostRelevant(loop.text, skills, ({ name, description }) => `${name} ${description}`, 2).map(
    ({ name, body, folder }) =>
      `## Skill: ${name}\nIts files are in ${workspace ? folder.replace(`${workspace.path}/`, '') : folder}.\n\n${body}`,
  );
}
