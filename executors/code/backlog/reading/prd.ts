/** Reads a Ralph prd.json. Models write these files, so the common variations of each field are accepted. */

import { messageOf } from '../../../shared/error-message.ts';
import { isObject } from '../../../shared/is-object.ts';
import { badInput } from '../../../shared/refusal.ts';
import { arrange, type Backlog, type Draft } from './items.ts';
import { listSome, noteOn, oneLine, quote } from './messages.ts';

type Fields = Record<string, unknown>;

const STORY_LISTS = ['userStories', 'user_stories', 'stories'];
const CRITERIA = ['acceptanceCriteria', 'acceptance_criteria'];
const NEEDS = ['dependsOn', 'dependencies', 'depends_on', 'blockedBy'];
const READ = new Set(['id', 'title', 'description', 'priority', 'passes', 'status', 'notes', ...CRITERIA, ...NEEDS]);
const ABOUT_THE_WHOLE = ['project', 'name', 'title', 'description'];
const PRIORITY_WORDS = ['critical', 'high', 'medium', 'low'];
const EXAMPLE = '{"userStories": [{"title": "Add CSV export", "passes": false}]}';

const isFields = (value: unknown): value is Fields => isObject(value) && !Array.isArray(value);

/** A value of another shape than text is shown as JSON, so that none of it is lost. */
function asText(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value.trim() : JSON.stringify(value);
}

/** The values of these fields, each of which may be a list or a single value. */
const listFrom = (story: Fields, fields: string[]): string[] =>
  fields
    .flatMap((field) => story[field])
    .map(asText)
    .filter(Boolean);

function parse(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = oneLine(messageOf(error)).replace(/at position (\d+).*/, (_, position) => {
      return `on line ${text.slice(0, Number(position)).split('\n').length}`;
    });
    throw badInput(`${name} is not valid JSON: ${cause}.`, 'Correct it. JSON allows no comments and no final commas.');
  }
}

/** Reads 2, "2", "P2" and "medium". */
function readPriority(value: unknown): number | undefined {
  const text = asText(value).toLowerCase();
  if (PRIORITY_WORDS.includes(text)) return PRIORITY_WORDS.indexOf(text);
  return /^p?-?\d+(?:\.\d+)?$/.test(text) ? Number(text.replace('p', '')) : undefined;
}

function isDone({ passes, status }: Fields, where: string): boolean {
  const text = asText(passes).toLowerCase();
  if (!text) return /^(?:done|completed?|passed)$/i.test(asText(status));
  if (text === 'true' || text === 'false') return text === 'true';
  throw badInput(`${where} has ${quote(text)} for "passes".`, 'Set it to true if the story is done, else to false.');
}

function readStory(story: unknown, position: number, name: string): Draft {
  const id = isFields(story) ? asText(story.id) : '';
  const where = `Story ${position}${id && ` (${quote(id)})`} of ${name}`;
  if (!isFields(story)) throw badInput(`${where} is not an object.`, `Write it as in ${EXAMPLE}.`);
  const title = typeof story.title === 'string' ? oneLine(story.title) : '';
  const status = isDone(story, where) ? 'done' : undefined;
  if (!title && !status) throw badInput(`${where} has no title.`, 'Give it a "title" that says what to do.');
  const criteria = listFrom(story, CRITERIA).map((criterion) => `- ${criterion}`);
  const acceptance = criteria.length ? ['Acceptance criteria:', ...criteria].join('\n') : '';
  const notes = listFrom(story, ['notes']).join('\n');
  return {
    id,
    title,
    details: [...listFrom(story, ['description']), acceptance].filter(Boolean).join('\n\n'),
    // Agents add to a story's notes as they work, which must not make it a new story.
    background: notes && `Notes: ${notes}`,
    needs: listFrom(story, NEEDS),
    priority: readPriority(story.priority),
    status,
  };
}

function noteUnread(stories: Fields[]): string[] {
  const fields = stories.flatMap((story) => Object.keys(story).filter((field) => !READ.has(field)));
  const priorities = stories
    .map(({ priority }) => asText(priority))
    .filter((text) => text && readPriority(text) === undefined);
  return [
    ...noteOn(
      [...new Set(fields)].map(quote),
      'field of the stories is not read',
      'fields of the stories are not read',
    ),
    ...noteOn(
      [...new Set(priorities)].map(quote),
      'priority is not understood, and goes last',
      'priorities are not understood, and go last',
    ),
  ];
}

export function readPrd(name: string, text: string): Backlog {
  const document = parse(name, text);
  const prd = isFields(document) ? document : {};
  const stories = [document, ...STORY_LISTS.map((field) => prd[field])].find(Array.isArray);
  if (!stories?.length) {
    const fields = Object.keys(prd).map(quote);
    const found = !stories && fields.length ? ` Its fields are ${listSome(fields)}.` : '';
    throw badInput(`${name} has no stories.${found}`, `List them under "userStories", as in ${EXAMPLE}.`);
  }
  const drafts = stories.map((story, index) => readStory(story, index + 1, name));
  const toDo = stories.filter((_, index) => !drafts[index]?.status);
  const done = stories.length - toDo.length;
  const summary = done === 1 ? 'story passes already, and is left alone' : 'stories pass already, and are left alone';
  return arrange(drafts, {
    context: listFrom(prd, ABOUT_THE_WHOLE).join('\n\n'),
    notes: [...(done ? [`${done} ${summary}.`] : []), ...noteUnread(toDo)],
  });
}
