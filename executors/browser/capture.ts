/** Saves what is on the screen, without any secret that was typed. */
import type { Page } from 'playwright';
import type { Artifact, BrowserOutput } from '../../schemas/index.ts';
import type { Session } from './session.ts';
import type { Capture } from './types.ts';

const MAX_TEXT_LENGTH = 100_000;
/** In pixels. Of a taller page, only the part in view is in the screenshot. */
const MAX_FULL_PAGE_HEIGHT = 10_000;
const SUMMARY_LENGTH = 500;

export async function saveScreenshot({ page, scope, secrets, tools }: Session, name: string): Promise<Artifact> {
  const mask = secrets.locate(page, scope);
  const height = await page.evaluate<number>('document.documentElement.scrollHeight');
  const png = await page.screenshot({ fullPage: height < MAX_FULL_PAGE_HEIGHT, mask });
  return tools.artifacts.save(`${name}.png`, png);
}

async function findExpectedSelectors(session: Session): Promise<string[]> {
  const found: string[] = [];
  for (const { selector } of session.action.input.expect ?? []) {
    if (selector && (await session.find(selector).isVisible())) found.push(selector);
  }
  return found;
}

/** The text of all its frames. One that cannot be read adds nothing. */
async function readText(page: Page): Promise<string> {
  const texts = page.frames().map((frame) => frame.evaluate<string>('document.body?.innerText ?? ""').catch(() => ''));
  return (await Promise.all(texts)).join('\n').trim();
}

async function capturePage(session: Session): Promise<Capture> {
  const { page, secrets, monitor } = session;
  const selectors = await findExpectedSelectors(session);
  const text = secrets.redact(await readText(page)).slice(0, MAX_TEXT_LENGTH);
  const url = secrets.redact(page.url());
  const title = secrets.redact(await page.title());
  const isWebPage = /^https?:/.test(url);
  const status = isWebPage ? (monitor.statusOf(page) ?? 200) : 0;
  return { url, title, text, status, selectors };
}

interface SavedPage {
  output: BrowserOutput;
  capture: Capture;
  screenshot: Artifact;
  /** The screenshot comes first and the capture second, which is where `verify` looks for them. */
  evidence: Artifact[];
}

export async function savePage(session: Session): Promise<SavedPage> {
  const { artifacts } = session.tools;
  const capture = await capturePage(session);
  const screenshot = await saveScreenshot(session, 'screenshot');
  const savedCapture = await artifacts.save('page.json', JSON.stringify(capture));
  const output = {
    url: capture.url,
    title: capture.title,
    text: capture.text,
    screenshot: artifacts.pathOf(screenshot),
    extracted: session.extracted,
    files: session.files.map((file) => artifacts.pathOf(file)),
  };
  return { output, capture, screenshot, evidence: [screenshot, savedCapture, ...session.files] };
}

/** The model's answer, or else what was extracted, or else the start of the page. */
export function summarizePage({ title, url, text, answer, extracted = {} }: BrowserOutput): string {
  const lines = Object.entries(extracted).map(([name, value]) => {
    const shown = typeof value === 'string' ? value : JSON.stringify(value);
    return `${name}: ${shown}`;
  });
  const content = lines.length ? lines.join('\n') : text.slice(0, SUMMARY_LENGTH);
  return `${title} (${url})\n\n${answer ?? content}`;
}
