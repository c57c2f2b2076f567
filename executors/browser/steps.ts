import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Locator } from 'playwright';
import type { BrowserStep, Workspace } from '../../schemas/index.ts';
import { failed, Setback } from '../contract.ts';
import type { Session } from './session.ts';

const LARGEST_FILE = 100 * 2 ** 20;

interface Doing {
  session: Session;
  find(selector: string): Locator;
  workspace: Workspace | null;
}

async function extract(
  { session }: Doing,
  { selector, name = selector, attribute, table }: NonNullable<BrowserStep['extract']>,
): Promise<void> {
  const all = session.scope.locator(selector);
  await all.first().waitFor({ state: 'attached' });
  const rowsOf = async (each: Locator): Promise<string[][]> =>
    Promise.all((await each.locator('tr').all()).map((row) => row.locator('th, td').allInnerTexts()));
  const values = await Promise.all(
    (await all.all())
      .slice(0, 1000)
      .map((each) => (table ? rowsOf(each) : attribute ? each.getAttribute(attribute) : each.innerText())),
  );
  session.extracted[name] = JSON.parse(
    session.withoutSecrets(JSON.stringify(values.length === 1 ? values[0] : values)),
  );
}

async function download({ session, find }: Doing, selector: string): Promise<void> {
  const started = session.page.waitForEvent('download');
  started.catch(() => {});
  await session.interact(() => find(selector).click());
  if (session.held) return;
  const file = await started;
  const path = await file.path();
  if (statSync(path).size > LARGEST_FILE) throw new Error('The download is over 100 MB.');
  session.files.push(await session.tools.artifacts.save(file.suggestedFilename(), readFileSync(path)));
}

async function upload(
  { session, find, workspace }: Doing,
  { selector, file }: NonNullable<BrowserStep['upload']>,
): Promise<void> {
  const buffer = await session.tools.files.read(resolve(workspace?.path ?? '/', file), { limit: LARGEST_FILE });
  if (!buffer) throw new Error(`${file} is over 100 MB.`);
  session.uploads.push(`(upload) ${file}, sha256 ${createHash('sha256').update(buffer).digest('hex')}`);
  await session.interact(() => find(selector).setInputFiles({ name: basename(file), mimeType: '', buffer }));
}

async function type(
  { session, find }: Doing,
  { selector, text = '', secret }: NonNullable<BrowserStep['type']>,
): Promise<void> {
  await find(selector).waitFor();
  const value = secret ? session.tools.browser.secret(secret, session.scope.url()) : text;
  if (secret) session.typed.set(value, { name: secret, selector });
  await find(selector).fill(value);
}

async function goTo({ session }: Doing, target: string): Promise<void> {
  const url = URL.canParse(target) ? target : new URL(target, session.page.url()).href;
  if (!/^https?:/.test(url)) throw new Error('Only http and https pages can be opened.');
  session.tools.web.vet(url);
  session.frame = undefined;
  await session.page.goto(url);
  await session.settle();
}

async function switchTab({ session }: Doing, index: number): Promise<void> {
  const page = session.opened.context.pages().at(index);
  if (!page) throw new Error(`There is no tab ${index}.`);
  [session.page, session.frame] = [page, undefined];
  await page.waitForLoadState();
}

const STEPS: {
  [Kind in keyof BrowserStep]-?: (doing: Doing, value: NonNullable<BrowserStep[Kind]>) => Promise<unknown>;
} = {
  goto: goTo,
  back: ({ session }) => session.page.goBack().then(() => session.settle()),
  click: ({ session, find }, selector) => session.interact(() => find(selector).click()),
  hover: ({ find }, selector) => find(selector).hover(),
  type,
  select: ({ session, find }, { selector, value }) => session.interact(() => find(selector).selectOption(value)),
  press: ({ session }, key) => session.interact(() => session.page.keyboard.press(key)),
  drag: ({ session, find }, { from, to }) => session.interact(() => find(from).dragTo(find(to))),
  scroll: ({ session, find }, to) =>
    (typeof to === 'number' ? session.page.mouse.wheel(0, to) : find(to).scrollIntoViewIfNeeded()).then(() =>
      session.settle(),
    ),
  wait: ({ session, find }, what) =>
    typeof what === 'number' ? session.page.waitForTimeout(what) : find(what).waitFor(),
  extract,
  screenshot: async ({ session }, name) => session.files.push(await session.screenshot(name)),
  download,
  upload,
  async dialog({ session }, answer) {
    session.dialog = answer;
  },
  async frame({ session, find }, selector) {
    session.frame =
      selector === 'top' ? undefined : ((await (await find(selector).elementHandle())?.contentFrame()) ?? undefined);
    if (selector !== 'top' && !session.frame) throw new Error(`${selector} is not a frame.`);
  },
  tab: switchTab,
};

/** Its error says what the step was, and holds no secret. */
export async function runStep(session: Session, step: BrowserStep, workspace: Workspace | null): Promise<void> {
  const [kind, value] = Object.entries(step)[0] as [keyof BrowserStep, never];
  session.tools.progress(`${kind} ${JSON.stringify(value)}`);
  try {
    await STEPS[kind]({ session, workspace, find: (selector) => session.scope.locator(selector).first() }, value);
  } catch (error) {
    if (error instanceof Setback) throw error;
    const refusal = /ERR_(EMPTY_RESPONSE|TUNNEL)/.test((error as Error).message) && session.opened.refusals.at(-1);
    const message = session.withoutSecrets(
      `The step ${JSON.stringify(step)} failed: ${refusal || (error as Error).message.split('\n')[0]}`,
    );
    throw new Setback(failed({ code: refusal ? 'address_refused' : 'step_failed', message, retryable: !refusal }));
  }
}
