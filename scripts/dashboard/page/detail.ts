import type { Citation, ShowView } from '../../../schemas/generated/types.ts';
import type { Detail } from '../shapes.ts';
import { call } from './api.ts';
import { stepGraph } from './charts.ts';
import { type Child, dollars, h, section, when } from './dom.ts';
import { actions, badge, checkList, linkTo, loopRows, patch } from './parts.ts';

const pictures = new Map<string, Promise<string>>();

/** An image's request cannot carry the token, so it is fetched. */
function picture({ id }: ShowView, index: number | 'output', path: string, name: string): Child {
  const image = h('img', { alt: name });
  const url =
    pictures.get(path) ??
    call(`pictures/${id}/${index}`).then(async (response) => URL.createObjectURL(await response.blob()));
  pictures.set(path, url);
  url.then(
    (source) => image.setAttribute('src', source),
    () => image.replaceWith(`${name} is no longer kept.`),
  );
  return image;
}

function screenshots(loop: ShowView): Child {
  const after = loop.output?.screenshot;
  const isNew = typeof after === 'string' && !loop.evidence.some(({ path }) => path === after);
  return [
    loop.evidence.map(({ name, path }, index) => name.endsWith('.png') && picture(loop, index, path, name)),
    isNew && picture(loop, 'output', after, 'After the submit'),
  ];
}

const quote = ({ quote: text, source, line, page }: Citation): Child =>
  h(
    'figure',
    {},
    h('blockquote', {}, text),
    h('figcaption', {}, source + (line ? `:${line}` : page ? `, page ${page}` : '')),
  );

export function detailPage({ loop, timeline }: Detail): Child {
  const citations = loop.executor === 'research' ? ((loop.output?.citations ?? []) as Citation[]) : [];
  const prose = citations.length ? loop.summary?.split(/^\[1\] /m)[0]?.trim() : loop.summary;
  const facts = [
    loop.id,
    loop.executor,
    loop.workspace,
    `attempts: ${loop.attempts}`,
    loop.cost_usd && dollars(loop.cost_usd),
    loop.untrusted && 'has read text from outside',
  ];
  return [
    h('h1', {}, badge(loop), loop.title),
    h(
      'p.quiet',
      {},
      facts.filter(Boolean).join(' · '),
      loop.parent && [' · ', linkTo({ id: loop.parent, title: 'its parent' })],
    ),
    h(
      'div.card',
      {},
      h('p', {}, loop.why),
      loop.remarks.map((remark) => h('small', {}, remark)),
      loop.effect && !loop.receipt && patch(loop.diff ? (loop.effect.split('\n')[0] ?? '') : loop.effect),
      actions(loop),
    ),
    section('Request', loop.text !== loop.title && h('p.prose', {}, loop.text)),
    section('Result', prose && h('p.prose', {}, prose), citations.map(quote)),
    section('Steps', stepGraph(loop.children), loopRows(loop.children)),
    section('Checks', checkList(loop.checks)),
    section('Diff', loop.diff && patch(loop.diff)),
    section('Screenshots', screenshots(loop)),
    section(
      'Timeline',
      timeline.length > 0 &&
        h(
          'ol.timeline',
          {},
          timeline.map(({ at, says }) => h('li', {}, h('time', { datetime: at }, when(at)), says)),
        ),
    ),
  ];
}
