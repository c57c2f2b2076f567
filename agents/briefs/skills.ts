/** A skill is a folder with a SKILL.md, whose front matter says what it is for. */

import { join } from 'node:path';
import type { Loop, Workspace } from '../../schemas/index.ts';
import { ifReadable, namesIn } from '../base/disk.ts';
import { isPresent } from '../base/lists.ts';
import { readUserFile } from '../config/document.ts';
import { readFrontMatter } from '../config/front-matter.ts';
import { loadYaml } from '../config/yaml.ts';
import { mostRelevant } from './relevance.ts';

interface Skill {
  name: string;
  description: string;
  body: string;
  folder: string;
}

const WORKSPACE_ROOTS = ['.agents/skills', '.claude/skills', 'skills'];
const MOST_SKILLS = 2;

function readSkill(folder: string): Skill | undefined {
  try {
    const { head, body } = readFrontMatter(readUserFile(join(folder, 'SKILL.md')) ?? Buffer.alloc(0));
    const { name, description } = loadYaml(head) as Partial<Skill>;
    return typeof name === 'string' && typeof description === 'string'
      ? { name, description, body, folder }
      : undefined;
  } catch {
    return undefined;
  }
}

const tryListing = (folder: string): string[] | undefined => ifReadable(() => namesIn(folder));

/** Each folder that should hold a skill, with the skill if it can be read. `loop doctor` names those without. */
export function skillFolders(home: string, workspace: Workspace | null): { folder: string; skill?: Skill }[] {
  const roots = [join(home, 'prompts/skills')];
  if (workspace) roots.push(...WORKSPACE_ROOTS.map((name) => join(workspace.path, name)));
  const folders = roots.flatMap((root) => tryListing(root)?.map((name) => join(root, name)) ?? [root]);
  return folders
    .filter((folder) => tryListing(folder)?.includes('SKILL.md') ?? true)
    .map((folder) => ({ folder, skill: readSkill(folder) }));
}

/** Each as a section of the brief. */
export function relevantSkills(home: string, loop: Loop, workspace: Workspace | null): string[] {
  const found = skillFolders(home, workspace).map(({ skill }) => skill);
  const about = ({ name, description }: Skill): string => `${name} ${description}`;
  return mostRelevant(loop.text, found.filter(isPresent), about, MOST_SKILLS).map(({ name, body, folder }) => {
    const place = workspace ? folder.replace(`${workspace.path}/`, '') : folder;
    return `## Skill: ${name}\nIts files are in ${place}.\n\n${body}`;
  });
}
