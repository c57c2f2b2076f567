import type { ListView } from '../../../schemas/generated/types.ts';
import { call } from './api.ts';
import { detailPage } from './detail.ts';
import { type Child, h, refill } from './dom.ts';
import { overviewPage } from './overview.ts';
import { loopRows } from './parts.ts';

const LOOK_EVERY_MS = 1000;

const main = h('main', { tabindex: -1 });
const toast = h('p.toast', { role: 'status' });
const offline = h('p.trouble', { role: 'alert', hidden: true });
document.body.append(
  h(
    'header',
    {},
    h('a.brand', { href: '#/' }, 'fileloop'),
    h('nav', {}, h('a', { href: '#/' }, 'Overview'), h('a', { href: '#/loops' }, 'All loops')),
  ),
  offline,
  main,
  toast,
);

const listPage = (loops: ListView): Child => [
  h('h1', {}, 'All loops'),
  loopRows(loops) || h('p.quiet', {}, 'None yet.'),
];

function currentRoute(): { path: string; render(data: never): Child } {
  const id = /^#\/loop\/(\w+)/.exec(location.hash)?.[1];
  if (id) return { path: `loops/${id}`, render: detailPage };
  return location.hash === '#/loops' ? { path: 'loops', render: listPage } : { path: 'overview', render: overviewPage };
}

let shown = '';

/** Draws only when something has changed, so that reading and selecting are not disturbed. */
async function look(): Promise<void> {
  const { path, render } = currentRoute();
  try {
    const text = await (await call(path)).text();
    offline.hidden = true;
    if (path !== currentRoute().path || shown === path + text) return;
    shown = path + text;
    refill(main, render(JSON.parse(text) as never));
  } catch (error) {
    offline.textContent =
      error instanceof TypeError ? 'The dashboard has stopped. Run `loop dashboard` again.' : (error as Error).message;
    offline.hidden = false;
  }
}

let fading = 0;
addEventListener('said', (event) => {
  toast.textContent = (event as CustomEvent<string>).detail;
  clearTimeout(fading);
  fading = setTimeout(() => toast.replaceChildren(), 6000);
  void look();
});
addEventListener('hashchange', () => look().then(() => main.focus()));

async function keepLooking(): Promise<void> {
  // The whole list reads all history, so it is not kept live.
  if (!document.hidden && (currentRoute().path !== 'loops' || !shown.startsWith('loops['))) await look();
  setTimeout(keepLooking, LOOK_EVERY_MS);
}
void keepLooking();
