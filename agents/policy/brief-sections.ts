/** Says what filled a brief. Many parts of the program add to one, so its sections are told by their headings. */

import type { BriefSection } from '../../schemas/index.ts';

/** It ends a section that was shortened to fit in the brief. */
export const CUT_MARK = '[cut to fit]';

/** What fileloop's own prompts say, such as the ground rules and how to report. */
export const GUIDANCE = 'how to work';

/** The first line of each kind of section. Any other heading, such as one in a skill, stays in the section that it is in. */
const OPENINGS: [RegExp, string][] = [
  [/^## Standing rules$/, 'standing rules'],
  [/^(## Goal|<request>)$/, 'goal'],
  [/^## Files that came with the request$/, 'names of attachments'],
  [/^## From the owner$/, 'your notes and answers'],
  [/^## Why the last attempt did not count$/, 'last failure'],
  [/^## Where the work stands$/, 'where the work stands'],
  [/^## What the agents of earlier runs said$/, 'earlier runs'],
  [/^## (Earlier request|It follows this earlier request)$/, 'earlier requests'],
  [/^## Skill: /, 'skills'],
  [/^## Remembered$/, 'memory'],
  [/^## Earlier outcomes$/, 'earlier outcomes'],
  [/^## Summary of the context, by a model$/, 'summary of the context'],
  [/^## This is one item of a backlog$/, 'the rest of the backlog'],
  [/^## The measure$/, 'measure'],
  [/^## Acceptance checks$/, 'checks'],
  [/^## Before your change$/, 'failing checks'],
  [/^## (Issue \S*#\d|Pull request \S*#\d|Not read: )/, 'issues and pull requests'],
  [/^## The review$/, 'review comments'],
  [/^## What failed in CI$/, 'CI logs'],
  [/^## The merge$/, 'merge conflicts'],
  [/^## (Objections|Objections to earlier drafts|Left to you)$/, 'objections and concerns'],
  [/^## Commit style$/, 'commit style'],
  [/^<diff>$/, 'diff'],
  [/^<answer>$/, 'answer to judge'],
  [/^<\/answer>$/, 'sources'],
  [/^(## (Ground rules|Your answer|What to look for|What counts)|<\/(request|diff)>)$/, GUIDANCE],
];

/** One section for each name, in the order in which the names first come. */
export function mergeSections(sections: BriefSection[]): BriefSection[] {
  const byName = new Map<string, BriefSection>();
  for (const { name, characters, cut } of sections) {
    const before = byName.get(name);
    byName.set(name, { name, characters: (before?.characters ?? 0) + characters, cut: before?.cut || cut });
  }
  return [...byName.values()].filter(({ characters }) => characters > 0);
}

/** The sizes add up to the brief's. `request` is the owner's text, whose own headings start no section. */
export function sectionsOf(brief: string, request = ''): BriefSection[] {
  const requestStart = request ? brief.indexOf(`\n${request}\n`) + 1 : 0;
  const requestEnd = requestStart ? requestStart + request.length : 0;
  const lines: BriefSection[] = [];
  let name = GUIDANCE;
  let offset = 0;
  for (const line of brief.split(/(?<=\n)/)) {
    const text = line.trimEnd();
    const isInRequest = offset >= requestStart && offset < requestEnd;
    if (!isInRequest) name = OPENINGS.find(([opening]) => opening.test(text))?.[1] ?? name;
    lines.push({ name, characters: line.length, cut: text.endsWith(CUT_MARK) || undefined });
    offset += line.length;
  }
  return mergeSections(lines);
}
