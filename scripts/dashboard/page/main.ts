/** The page's frame. It picks a page from the address, and keeps that page up to date. */

import type { ListView } from '../../../schemas/generated/types.ts';
import { callApi, messageOf, POSTED_EVENT } from './api.ts';
import { detailPage } from './detail.ts';
import { type Child, h, replaceContent } from './dom.ts';
import { overviewPage } from './overview.ts';
import { loopRows } from './parts.ts';

const REFRESH_EVERY_MS = 1000;
const TOAST_MS = 6000;

interface Route {
  /** Where its data is, under /api/. */
  path: string;
  render(json: string): Child;
}

const main = h('main', { tabindex: -1 });
const toast = h('p.toast', { role: 'status' });
const errorBanner = h('p.trouble', { role: 'alert', hidden: true });
const navigation = h('nav', {}, h('a', { href: '#/' }, 'Overview'), h('a', { href: '#/loops' }, 'All loops'));
const header = h('header', {}, h('a.brand', { href: '#/' }, 'fileloop'), navigation);

let shown = { path: '', json: '' };
let toastTimer = 0;

const listPage = (loops: ListView): Child => [
  h('h1', {}, 'All loops'),
  loopRows(loops) || h('p.quiet', {}, 'None yet.'),
];

function currentRoute(): Route {
  const id = /^#\/loop\/(\w+)/.exec(location.hash)?.[1];
  if (id) return { path: `loops/${id}`, render: (json) => detailPage(JSON.parse(json)) };
  if (location.hash === '#/loops') return { path: 'loops', render: (json) => listPage(JSON.parse(json)) };
  return { path: 'overview', render: (json) => overviewPage(JSON.parse(json)) };
}

function showError(error: unknown): void {
  const isServerGone = error instanceof TypeError;
  errorBanner.textContent = isServerGone ? 'The dashboard has stopped. Run `loop dashboard` again.' : messageOf(error);
  errorBanner.hidden = false;
}

/** Draws only when something has changed, so that reading and selecting are not disturbed. */
async function refresh(): Promise<void> {
  const { path, render } = currentRoute();
  try {
    const response = await callApi(path);
    const json = await response.text();
    errorBanner.hidden = true;
    const hasNavigated = path !== currentRoute().path;
    const isUnchanged = shown.path === path && shown.json === json;
    if (hasNavigated || isUnchanged) return;
    shown = { path, json };
    replaceContent(main, render(json));
  } catch (error) {
    showError(error);
  }
}

async function keepRefreshing(): Promise<void> {
  // The list of all loops reads the whole history, so it is not refreshed once it is shown.
  const isListShown = currentRoute().path === 'loops' && shown.path === 'loops';
  if (!document.hidden && !isListShown) await refresh();
  setTimeout(keepRefreshing, REFRESH_EVERY_MS);
}

function showToast(text: string): void {
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MS);
}

document.body.append(header, errorBanner, main, toast);
addEventListener(POSTED_EVENT, (event) => {
  if (event instanceof CustomEvent) showToast(event.detail);
  void refresh();
});
addEventListener('hashchange', async () => {
  await refresh();
  main.focus();
});
void keepRefreshing();
