import { inflateSync } from 'node:zlib';
import type { BrowserInput, Check } from '../../schemas/index.ts';
import { fail, pass, review } from '../shared/check.ts';
import type { BrowserAction, BrowserResult, BrowserTools, Capture } from './types.ts';

const PNG = '89504e470d0a1a0a';

/** A picture of one colour has the same row throughout, apart from the first, which has no row above to refer to. */
function problemWithPicture(png: Buffer): string | undefined {
  if (png.toString('hex', 0, 8) !== PNG) return 'It is not a PNG.';
  const data: Buffer[] = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at)) {
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT')
      data.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  const rows = inflateSync(Buffer.concat(data));
  const width = rows.length / png.readUInt32BE(20);
  for (let at = 2 * width; at < rows.length; at += width)
    if (rows.compare(rows, width, 2 * width, at, at + width)) return undefined;
  return 'The page is blank.';
}

const spaced = (text: string): string => text.replace(/\s+/g, ' ');

export function expectationChecks({ expect = [] }: BrowserInput, page: Capture): Check[] {
  const holds: Record<string, (wanted: string) => boolean> = {
    text: (text) => spaced(page.text).includes(spaced(text)),
    absent: (text) => !spaced(page.text).includes(spaced(text)),
    selector: (selector) => page.selectors.includes(selector),
    url: (part) => page.url.includes(part),
    status: (status) => String(page.status) === status,
  };
  return expect.flatMap(Object.entries).map(([kind, wanted]) => {
    const met = holds[kind]?.(String(wanted));
    return (met ? pass : fail)(
      `expect ${kind}`,
      `${JSON.stringify(wanted)} ${met ? 'holds' : 'does not hold'} at ${page.url}.`,
    );
  });
}

/** From the saved evidence. What is expected of a submit is checked once it has been made. */
export async function verify(
  { input, plan }: BrowserAction,
  { output, evidence: [screenshot, saved] }: BrowserResult,
  { artifacts }: BrowserTools,
): Promise<Check[]> {
  if (!screenshot || !saved) return [fail('evidence', 'The page was not saved.')];
  const page: Capture = JSON.parse(String(await artifacts.read(saved)));
  const isFine =
    (page.status >= 200 && page.status < 400) || input.expect?.some(({ status }) => status === page.status);
  const problem = problemWithPicture(await artifacts.read(screenshot));
  const checks = [
    (isFine ? pass : fail)(
      'status',
      page.status ? `${page.url} answered ${page.status}.` : 'The browser is on an error page.',
    ),
    problem ? fail('screenshot', problem) : pass('screenshot', 'It is a picture, and not a blank one.'),
  ];
  if (output.submit) return checks;
  const isUnchecked = plan.byModel && !input.expect?.length;
  return [
    ...checks,
    ...(isUnchecked
      ? [review('goal', 'Only a model says that the goal was reached.')]
      : expectationChecks(input, page)),
  ];
}
