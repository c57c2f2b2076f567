/** What each kind of step does. */
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Locator } from 'playwright';
import type { BrowserStep, Failed } from '../../schemas/index.ts';
import { failed, Setback } from '../contract.ts';
import { firstLineOf, messageOf } from '../shared/error-message.ts';
import { saveScreenshot } from './capture.ts';
import type { Session } from './session.ts';

const MAX_FILE_BYTES = 100 * 2 ** 20;
const MAX_ELEMENTS_EXTRACTED = 1000;

/** What Chromium reports when the address guard's proxy refuses a connection. */
const PROXY_REFUSAL = /ERR_(EMPTY_RESPONSE|TUNNEL)/;

/** What each kind of step is given. */
type Values = Required<BrowserStep>;
type Kind = keyof Values;

async function goTo(session: Session, target: string): Promise<void> {
  const url = URL.canParse(target) ? target : new URL(target, session.page.url()).href;
  if (!/^https?:/.test(url)) throw new Error('Only http and https pages can be opened.');
  session.tools.web.vet(url);
  session.frame = undefined;
  await session.page.goto(url);
  await session.settle();
}

async function goBack(session: Session): Promise<void> {
  await session.page.goBack();
  await session.settle();
}

async function typeText(session: Session, { selector, text = '', secret }: Values['type']): Promise<void> {
  const field = session.find(selector);
  await field.waitFor();
  if (!secret) return field.fill(text);
  const value = session.tools.browser.secret(secret, session.scope.url());
  session.secrets.add(value, { name: secret, selector });
  await field.fill(value);
}

async function scroll(session: Session, pixelsOrSelector: number | string): Promise<void> {
  if (typeof pixelsOrSelector === 'number') await session.page.mouse.wheel(0, pixelsOrSelector);
  else await session.find(pixelsOrSelector).scrollIntoViewIfNeeded();
  await session.settle();
}

async function wait(session: Session, msOrSelector: number | string): Promise<void> {
  if (typeof msOrSelector === 'number') await session.page.waitForTimeout(msOrSelector);
  else await session.find(msOrSelector).waitFor();
}

async function readTable(table: Locator): Promise<string[][]> {
  const rows = await table.locator('tr').all();
  return Promise.all(rows.map((row) => row.locator('th, td').allInnerTexts()));
}

function readElement(element: Locator, { table, attribute }: Values['extract']): Promise<unknown> {
  if (table) return readTable(element);
  if (attribute) return element.getAttribute(attribute);
  return element.innerText();
}

/** One matching element gives its value, and several give a list. */
async function extract(session: Session, options: Values['extract']): Promise<void> {
  const { selector, name = selector } = options;
  await session.find(selector).waitFor({ state: 'attached' });
  const matches = await session.scope.locator(selector).all();
  const elements = matches.slice(0, MAX_ELEMENTS_EXTRACTED);
  const values = await Promise.all(elements.map((element) => readElement(element, options)));
  const json = JSON.stringify(values.length === 1 ? values[0] : values);
  session.extracted[name] = JSON.parse(session.secrets.redact(json));
}

async function takeScreenshot(session: Session, name: string): Promise<void> {
  session.files.push(await saveScreenshot(session, name));
}

async function download(session: Session, selector: string): Promise<void> {
  const started = session.page.waitForEvent('download');
  // Nothing awaits it if the click fails or its request is held, and its rejection must not go unhandled.
  started.catch(() => {});
  await session.interact(() => session.find(selector).click());
  if (session.gate.held) return;
  const file = await started;
  const path = await file.path();
  if (statSync(path).size > MAX_FILE_BYTES) throw new Error('The download is over 100 MB.');
  session.files.push(await session.tools.artifacts.save(file.suggestedFilename(), readFileSync(path)));
}

async function upload(session: Session, { selector, file }: Values['upload']): Promise<void> {
  const path = resolve(session.action.workspace?.path ?? '/', file);
  const buffer = await session.tools.files.read(path, { limit: MAX_FILE_BYTES });
  if (!buffer) throw new Error(`${file} is over 100 MB.`);
  const hash = createHash('sha256').update(buffer).digest('hex');
  session.gate.uploads.push(`(upload) ${file}, sha256 ${hash}`);
  await session.interact(() => session.find(selector).setInputFiles({ name: basename(file), mimeType: '', buffer }));
}

async function setDialogAnswer(session: Session, answer: string): Promise<void> {
  session.monitor.dialogAnswer = answer;
}

async function switchFrame(session: Session, selector: string): Promise<void> {
  if (selector === 'top') {
    session.frame = undefined;
    return;
  }
  const element = await session.find(selector).elementHandle();
  const frame = await element?.contentFrame();
  session.frame = frame ?? undefined;
  if (!frame) throw new Error(`${selector} is not a frame.`);
}

async function switchTab(session: Session, index: number): Promise<void> {
  const page = session.browser.context.pages().at(index);
  if (!page) throw new Error(`There is no tab ${index}.`);
  session.page = page;
  session.frame = undefined;
  await page.waitForLoadState();
}

const HANDLERS: { [Each in Kind]: (session: Session, value: Values[Each]) => Promise<void> } = {
  goto: goTo,
  back: goBack,
  click: (session, selector) => session.interact(() => session.find(selector).click()),
  hover: (session, selector) => session.find(selector).hover(),
  type: typeText,
  select: (session, { selector, value }) => session.interact(() => session.find(selector).selectOption(value)),
  press: (session, key) => session.interact(() => session.page.keyboard.press(key)),
  drag: (session, { from, to }) => session.interact(() => session.find(from).dragTo(session.find(to))),
  scroll,
  wait,
  extract,
  screenshot: takeScreenshot,
  download,
  upload,
  dialog: setDialogAnswer,
  frame: switchFrame,
  tab: switchTab,
};

const isKind = (key: string): key is Kind => Object.hasOwn(HANDLERS, key);

function callHandler<Each extends Kind>(session: Session, kind: Each, value: Values[Each]): Promise<void> {
  return HANDLERS[kind](session, value);
}

function describeFailure({ browser, secrets }: Session, step: BrowserStep, error: unknown): Failed {
  const refusal = PROXY_REFUSAL.test(messageOf(error)) ? browser.refusals.at(-1) : undefined;
  const message = secrets.redact(`The step ${JSON.stringify(step)} failed: ${refusal || firstLineOf(error)}`);
  if (refusal) return failed({ code: 'address_refused', message, retryable: false });
  return failed({ code: 'step_failed', message, retryable: true });
}

/** Throws a `Setback` if the step fails. Its message says what the step was, and holds no secret. */
export async function runStep(session: Session, step: BrowserStep): Promise<void> {
  const kind = Object.keys(step).find(isKind);
  const value = kind && step[kind];
  if (!kind || value === undefined) throw new Error(`${JSON.stringify(step)} is not a step.`);
  session.tools.progress(`${kind} ${JSON.stringify(value)}`);
  try {
    await callHandler(session, kind, value);
  } catch (error) {
    if (error instanceof Setback) throw error;
    throw new Setback(describeFailure(session, step, error));
  }
}
