/** Runs a page's scripts in Chromium, and gives the HTML that results. The page may read, and can send nothing. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page, Route } from 'playwright';
import type { Browser } from '../../capabilities/browser.ts';
import { Monitor } from '../../shared/browser-monitor.ts';
import { dropRequest, guardRequests, isReadOnly } from '../../shared/browser-requests.ts';
import { memoise } from '../memoise.ts';
import { isShell } from '../readers/html.ts';
import { REVEAL_SCRIPT, SNAPSHOT_SCRIPT } from './html/snapshot.ts';

const LIMITS = { pages: 10, pageMs: 25_000, settlingMs: 8000, characters: 10 * 2 ** 20 };
const POLL_MS = 250;
const WITHOUT_TEXT = ['image', 'media', 'font'];

export interface Rendering {
  url: string;
  html: string;
}

function routeRequest(route: Route, policy: Browser['policy']): Promise<void> {
  const request = route.request();
  const isWanted = isReadOnly(request, policy) && !WITHOUT_TEXT.includes(request.resourceType());
  return isWanted ? route.continue() : dropRequest(route);
}

async function takeSnapshot(page: Page): Promise<string> {
  const html = await page.evaluate<string>(SNAPSHOT_SCRIPT);
  if (html.length > LIMITS.characters) throw new Error(`its scripts made it over ${LIMITS.characters / 2 ** 20} MB`);
  return html;
}

/** A page is ready once the network is quiet and it has text. One that never is, is taken as it stands. */
async function load(page: Page, url: string, monitor: Monitor): Promise<Rendering> {
  await page.goto(url, { waitUntil: 'domcontentloaded', timeout: 0 });
  const start = Date.now();
  while (Date.now() - start < LIMITS.settlingMs) {
    await sleep(POLL_MS);
    if (!monitor.isQuiet(start)) continue;
    // It rejects if a script has just sent the tab to another page.
    const html = await takeSnapshot(page).catch(() => undefined);
    if (html && !isShell(html)) break;
  }
  const status = monitor.statusOf(page) ?? 200;
  if (status >= 400) throw new Error(`it answered ${status}`);
  if (!/^https?:/.test(page.url())) throw new Error('it led to a page that could not be loaded');
  await page.evaluate(REVEAL_SCRIPT);
  return { url: page.url(), html: await takeSnapshot(page) };
}

/** One Chromium for a step, which shows one page at a time. */
class Renderer {
  private opened?: Promise<BrowserContext>;
  private previous: Promise<unknown> = Promise.resolve();
  private pageCount = 0;

  constructor(private readonly browser: Browser) {}

  async render(url: string): Promise<Rendering> {
    this.pageCount++;
    if (this.pageCount > LIMITS.pages) throw new Error(`only ${LIMITS.pages} pages are opened for one request`);
    const rendering = this.previous.then(() => this.renderNow(url));
    this.previous = rendering.catch(() => {});
    return rendering;
  }

  private async open(): Promise<BrowserContext> {
    const { policy } = this.browser;
    const { context } = await this.browser.open({});
    await guardRequests(context, policy, (route) => routeRequest(route, policy));
    return context;
  }

  private async renderNow(url: string): Promise<Rendering> {
    this.opened ??= this.open();
    const context = await this.opened;
    const monitor = new Monitor(context);
    const page = await context.newPage();
    const deadline = sleep(LIMITS.pageMs, undefined, { ref: false });
    try {
      const rendering = await Promise.race([load(page, url, monitor), deadline]);
      if (!rendering) throw new Error('it took too long');
      return rendering;
    } finally {
      // The page may have opened others.
      await Promise.allSettled(context.pages().map((each) => each.close()));
    }
  }
}

/** By the capability, which lasts for one step and then closes its Chromium. */
const rendererOf = memoise((browser: Browser) => new Renderer(browser));

/** Rejects with the reason if there is no Chromium, or the page does not load within the limits. */
export function renderPage(url: string, browser: Browser): Promise<Rendering> {
  return rendererOf(browser).render(url);
}
