/** Fetches and saves the page, and reads the value from the saved bytes, as the verifier does again. */
import type { Artifact, Check } from '../../schemas/index.ts';
import type { Page } from '../capabilities/web.ts';
import { failed, Setback } from '../contract.ts';
import { fail, pass } from '../shared/check.ts';
import { decodePage } from '../shared/decode-page.ts';
import { messageOf } from '../shared/error-message.ts';
import { escapeMarkup } from '../shared/markup/escape.ts';
import { refuse } from '../shared/refusal.ts';
import { readValue } from './reading.ts';
import type { PageAction, PageResult, PageTools } from './types.ts';

const LONGEST_TEXT_IN_SUMMARY = 1500;

async function fetchPage(url: string, { web }: PageTools): Promise<Page> {
  try {
    return await web.get(url);
  } catch (error) {
    if (error instanceof Setback) throw error;
    const message = `${url} could not be fetched: ${messageOf(error)}`;
    throw new Setback(failed({ code: 'unreachable', message, hint: 'Check the address.', retryable: true }));
  }
}

/** Plain text, such as JSON, is wrapped so that it is read as any page is. */
function asHtml(url: string, page: Page): string {
  const text = decodePage(page);
  if (page.contentType.includes('html') || /^\s*<[!?a-z]/i.test(text)) return text;
  if (text.includes('\0') || text.startsWith('%PDF-'))
    throw refuse('not_a_page', `${url} is neither a web page nor plain text.`, 'Give the address of a page.');
  return `<pre>${escapeMarkup(text)}</pre>`;
}

async function readSaved(
  { input }: PageAction,
  saved: Artifact,
  { artifacts }: PageTools,
): Promise<PageResult['output']> {
  const bytes = await artifacts.read(saved);
  return readValue(bytes.toString(), input);
}

function summarise({ url, item, value, shown }: PageResult['output']): string {
  if (shown) return `${item}: ${shown}\n${url}`;
  const text = String(value);
  const start = text.slice(0, LONGEST_TEXT_IN_SUMMARY).toWellFormed();
  const rest = text.length > start.length ? `… That is the start of ${text.length} characters.` : '';
  return `${item}\n${url}\n\n${start}${rest}`;
}

export async function execute(action: PageAction, tools: PageTools): Promise<PageResult> {
  const { url } = action.input;
  const saved = await tools.artifacts.save('page.html', asHtml(url, await fetchPage(url, tools)));
  const output = await readSaved(action, saved, tools);
  return { kind: 'produced', summary: summarise(output), output, evidence: [saved], untrusted: true };
}

export async function verify(action: PageAction, { output, evidence }: PageResult, tools: PageTools): Promise<Check[]> {
  const [saved] = evidence;
  if (!saved) return [fail('page', 'The page was not saved.')];
  const { item, value, shown } = await readSaved(action, saved, tools);
  const isSame = item === output.item && value === output.value && shown === output.shown;
  return [
    isSame ? pass('page', 'The saved page gives this value.') : fail('page', 'The saved page gives another value.'),
  ];
}
