/** The page of one loop. */

import type { Check, Citation, LogView, ShowView } from '../../../schemas/generated/types.ts';
import { describeCitation } from '../../../schemas/places.ts';
import type { Detail } from '../shapes.ts';
import { actionBar } from './actions.ts';
import { callApi } from './api.ts';
import { type Child, h, section } from './dom.ts';
import { dollars, dottedList, shortTime } from './format.ts';
import { badge, checkList, linkTo, loopRows, patchBlock } from './parts.ts';
import { stepGraph } from './step-graph.ts';

/** By the picture's file, so that a redraw does not fetch it again. */
const pictureUrls = new Map<string, Promise<string>>();

/** An <img> cannot send the token, so the picture is fetched and given a blob URL. */
async function fetchPicture(route: string): Promise<string> {
  const response = await callApi(route);
  return URL.createObjectURL(await response.blob());
}

function picture(route: string, file: string, name: string): Child {
  const image = h('img', { alt: name });
  const url = pictureUrls.get(file) ?? fetchPicture(route);
  pictureUrls.set(file, url);
  url.then(
    (source) => image.setAttribute('src', source),
    () => image.replaceWith(`${name} is no longer kept.`),
  );
  return image;
}

function screenshots({ id, evidence, output }: ShowView): Child {
  const pictures: Child[] = [];
  for (const [index, { name, path }] of evidence.entries()) {
    if (name.endsWith('.png')) pictures.push(picture(`pictures/${id}/${index}`, path, name));
  }
  const afterSubmit = output?.screenshot;
  if (typeof afterSubmit === 'string' && !evidence.some(({ path }) => path === afterSubmit)) {
    pictures.push(picture(`pictures/${id}/output`, afterSubmit, 'After the submit'));
  }
  return pictures;
}

const quotation = (citation: Citation): Child =>
  h('figure', {}, h('blockquote', {}, citation.quote), h('figcaption', {}, describeCitation(citation)));

function citationsOf({ executor, output }: ShowView): Citation[] {
  return executor === 'research' && Array.isArray(output?.citations) ? output.citations : [];
}

function resultSection(loop: ShowView): Child {
  const citations = citationsOf(loop);
  // A summary with citations ends in a numbered list of them, which the quotations replace.
  const prose = citations.length ? loop.summary?.split(/^\[1\] /m)[0]?.trim() : loop.summary;
  const notes = citations.length ? (loop.summary?.match(/^Note: .*/gm) ?? []) : [];
  const paragraph = (text: string): Child => h('p.prose', {}, text);
  return section('Result', prose && paragraph(prose), citations.map(quotation), notes.map(paragraph));
}

function factsLine(loop: ShowView): Child {
  const facts = dottedList(
    loop.id,
    loop.executor,
    loop.workspace,
    `attempts: ${loop.attempts}`,
    loop.cost_usd && dollars(loop.cost_usd),
    loop.challenger_usd && `challenger: ${dollars(loop.challenger_usd)}`,
    loop.untrusted && 'has read text from outside',
  );
  return h('p.quiet', {}, facts, loop.parent && [' · ', linkTo({ id: loop.parent, title: 'its parent' })]);
}

function pendingEffect({ effect, receipt, diff }: ShowView): Child {
  if (!effect || receipt) return null;
  // A diff has a section of its own, so the effect's first line is enough.
  const [firstLine = ''] = effect.split('\n');
  return patchBlock(diff ? firstLine : effect);
}

/** The checks that the owner is being asked about. */
function reviewsAwaited({ approval, checks }: ShowView): Check[] {
  return approval?.state === 'requested' ? checks.filter(({ outcome }) => outcome === 'review') : [];
}

function statusCard(loop: ShowView): Child {
  const remarks = loop.remarks.map((remark) => h('small', {}, remark));
  const learned = (loop.learned ?? []).map(({ id, text, proposed }) =>
    h('p', {}, proposed ? `Proposed, until \`loop remember --keep ${id}\`: ${text}` : `Learned: ${text}`),
  );
  const reviews = reviewsAwaited(loop);
  const reason = reviews.length ? checkList(reviews) : h('p', {}, loop.why);
  const account = loop.status !== 'done' && loop.account && h('p.prose', {}, `The agent says: ${loop.account}`);
  const branch = loop.held_branch && h('p', {}, `It is on the branch ${loop.held_branch}, for you to look at.`);
  return h('div.card', {}, reason, account, branch, remarks, learned, pendingEffect(loop), actionBar(loop));
}

function timelineList(timeline: LogView): Child {
  const items = timeline.map(({ at, says }) => h('li', {}, h('time', { datetime: at }, shortTime(at)), says));
  return items.length > 0 && h('ol.timeline', {}, items);
}

export function detailPage({ loop, timeline }: Detail): Child {
  return [
    h('h1', {}, badge(loop), loop.title),
    factsLine(loop),
    statusCard(loop),
    section('Request', loop.text !== loop.title && h('p.prose', {}, loop.text)),
    resultSection(loop),
    section('Steps', stepGraph(loop.children), loopRows(loop.children)),
    section('Checks', checkList(loop.checks.filter((check) => !reviewsAwaited(loop).includes(check)))),
    section('Diff', loop.diff && patchBlock(loop.diff)),
    section('Screenshots', screenshots(loop)),
    section('Timeline', timelineList(timeline)),
  ];
}
