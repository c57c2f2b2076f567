/** Checks a visit from its saved screenshot and capture, without opening the page again. */
import type { BrowserInput, Check } from '../../schemas/index.ts';
import { fail, pass, proof, review } from '../shared/check.ts';
import { isBlank, isPng } from './png.ts';
import type { BrowserAction, BrowserResult, BrowserTools, Capture } from './types.ts';

const collapseSpaces = (text: string): string => text.replace(/\s+/g, ' ');

const showsText = (page: Capture, text: string): boolean => collapseSpaces(page.text).includes(collapseSpaces(text));

const EXPECTATIONS: Record<string, (page: Capture, wanted: string) => boolean> = {
  text: showsText,
  absent: (page, text) => !showsText(page, text),
  selector: (page, selector) => page.selectors.includes(selector),
  url: (page, part) => page.url.includes(part),
  status: (page, status) => String(page.status) === status,
};

function checkExpectation(kind: string, wanted: unknown, page: Capture): Check {
  const name = `expect ${kind}`;
  const shown = JSON.stringify(wanted);
  if (EXPECTATIONS[kind]?.(page, String(wanted))) return proof(name, `${shown} holds at ${page.url}.`);
  return fail(name, `${shown} does not hold at ${page.url}.`);
}

export function checkExpectations({ expect = [] }: BrowserInput, page: Capture): Check[] {
  const entries = expect.flatMap((expectation) => Object.entries(expectation));
  return entries.map(([kind, wanted]) => checkExpectation(kind, wanted, page));
}

function checkStatus({ expect = [] }: BrowserInput, { url, status }: Capture): Check {
  const isSuccess = status >= 200 && status < 400;
  const isExpected = expect.some((expectation) => expectation.status === status);
  const detail = status ? `${url} answered ${status}.` : 'The browser is on an error page.';
  return isSuccess || isExpected ? pass('status', detail) : fail('status', detail);
}

function checkScreenshot(bytes: Buffer): Check {
  if (!isPng(bytes)) return fail('screenshot', 'It is not a PNG.');
  if (isBlank(bytes)) return fail('screenshot', 'The page is blank.');
  return pass('screenshot', 'It is a picture, and not a blank one.');
}

export async function verify(
  { input, plan }: BrowserAction,
  { output, evidence }: BrowserResult,
  { artifacts }: BrowserTools,
): Promise<Check[]> {
  const [screenshot, savedCapture] = evidence;
  if (!screenshot || !savedCapture) return [fail('evidence', 'The page was not saved.')];
  const page: Capture = JSON.parse(String(await artifacts.read(savedCapture)));
  const checks = [checkStatus(input, page), checkScreenshot(await artifacts.read(screenshot))];

  // What is expected of a submit is checked once it has been made.
  if (output.submit) return checks;
  if (plan.byModel && !input.expect?.length) {
    return [...checks, review('goal', 'Only a model says that the goal was reached.')];
  }
  return [...checks, ...checkExpectations(input, page)];
}
