/**
 * Fetches pages, and reads them as text. A page is saved before it is read, so that its quotes can be checked against
 * the same bytes. Its artifact is named `<url> [via <url>] [rendered] page.<extension>`: what was asked for, where any
 * redirects led, whether its scripts were run, and how to read it.
 */
import type { Artifact } from '../../../schemas/index.ts';
import type { Page } from '../../capabilities/web.ts';
import { Setback } from '../../contract.ts';
import { decodePage } from '../../shared/decode-page.ts';
import { firstLineOf } from '../../shared/error-message.ts';
import { redactDocument } from '../documents.ts';
import { extensionOfMediaType, readBytes } from '../readers/index.ts';
import type { Document, ResearchTools } from '../types.ts';
import { detectFeed } from './feeds/detect.ts';
import type { Rendering } from './rendering.ts';

const SAVED_NAME = /^(?<source>.*?)(?: via (?<url>https?:\S+))?(?<rendered> rendered)? page\.(?<extension>\w+)$/s;
const SIGNATURES: [signature: string, extension: string][] = [
  ['%PDF-', 'pdf'],
  ['PK\x03\x04', 'zip'],
  ['\xd0\xcf\x11\xe0', 'bin'],
];
const STILL_EMPTY = 'It showed little or no text even after its scripts had run in Chromium. It may need a login.';

/** Told a sentence on why a page that needs scripts was saved without running them. */
type OnNote = (note: string) => void;

/** The query that a redirect adds is left out, since it may hold a token and links are not resolved against it. */
function nameOf(source: string, finalUrl: string, ending: string): string {
  const withoutQuery = (url: string): string | undefined => URL.parse(url)?.href.split(/[?#]/)[0];
  const destination = withoutQuery(finalUrl);
  const hasMoved = destination && destination !== withoutQuery(source);
  return hasMoved ? `${source} via ${destination} ${ending}` : `${source} ${ending}`;
}

/** For a file that is saved as it came, and read by the reader of its kind. Undefined for a page, a feed or text. */
function documentExtensionOf({ url, bytes, contentType }: Page): string | undefined {
  // A server may label any download as plain text or as bytes. The reader then goes by the file's own signature.
  const inUrl = /\.(csv|tsv|ipynb|eml|mbox)$/i.exec(new URL(url).pathname)?.[1]?.toLowerCase();
  const isLabelled = /html|xml|json/.test(contentType) && inUrl !== 'ipynb';
  const start = bytes.toString('latin1', 0, 5);
  const [, bySignature] = SIGNATURES.find(([signature]) => start.startsWith(signature)) ?? [];
  return extensionOfMediaType(contentType) ?? (isLabelled ? undefined : inUrl) ?? bySignature;
}

/** Reads a file to which `documentExtensionOf` gave an extension. */
async function readSavedDocument(source: string, extension: string, bytes: Buffer): Promise<Document> {
  const reading = await readBytes(source, `page.${extension}`, bytes);
  if ('problem' in reading) throw new Error(reading.problem);
  return reading.document;
}

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

/** Throws for what is not text. */
function textExtensionOf(contentType: string, text: string): string {
  if (text.slice(0, 4).includes('\0')) throw new Error('it is binary, or UTF-16 that does not say so');
  const feed = detectFeed(text);
  if (feed?.format === 'json') return 'jsonfeed';
  if (isJson(text)) return 'json';
  if (feed) return 'xml';
  if (contentType.includes('html') || /^\s*<(!doctype html|html)/i.test(text)) return 'html';
  if (text.includes('\0')) throw new Error('it is not text');
  return 'txt';
}

/** Undefined if the page has its text already, or could not be rendered. */
async function renderIfShell(
  url: string,
  html: string,
  tools: ResearchTools,
  onNote?: OnNote,
): Promise<Rendering | undefined> {
  const { isShell } = await import('../readers/html.ts');
  if (!isShell(html)) return undefined;
  const { renderPage } = await import('./rendering.ts');
  return renderPage(url, tools.browser).catch((error) => {
    tools.signal.throwIfAborted();
    // A missing Chromium does not hold the loop up, since other sources may have the answer.
    const reason = firstLineOf(error);
    const said = error instanceof Setback ? `${reason} ${error.outcome.hint ?? ''}`.trim() : `${reason}.`;
    onNote?.(`${url} could not be opened in Chromium: ${said}`);
    return undefined;
  });
}

export async function savePage(url: string, tools: ResearchTools, onNote?: OnNote): Promise<Artifact> {
  const { web, artifacts } = tools;
  const page = await web.get(url);
  const documentExtension = documentExtensionOf(page);
  if (documentExtension) return artifacts.save(`${url} page.${documentExtension}`, page.bytes);
  const text = decodePage(page);
  const extension = textExtensionOf(page.contentType, text);
  const rendering = extension === 'html' ? await renderIfShell(url, text, tools, onNote) : undefined;
  if (rendering) return artifacts.save(nameOf(url, rendering.url, 'rendered page.html'), rendering.html);
  return artifacts.save(nameOf(url, page.url, `page.${extension}`), text);
}

/** The URL that was asked for. Undefined for an artifact that is not a saved page. */
export const urlOf = ({ name }: Artifact): string | undefined => SAVED_NAME.exec(name)?.groups?.source;

async function readSavedHtml(source: string, html: string, url: string, isRendered: boolean): Promise<Document> {
  const { FETCHED_SHELL, readHtml } = await import('../readers/html.ts');
  const page = readHtml(source, html, url);
  if (!isRendered) return page;
  const omissions = page.omissions?.map((omission) => (omission === FETCHED_SHELL ? STILL_EMPTY : omission));
  // The lines of what the browser made are not those of the page's source.
  return { ...page, placeOfLine: () => ({}), omissions };
}

async function parsePage(artifact: Artifact, bytes: Buffer): Promise<Document> {
  const { source = '', url = source, rendered, extension = 'txt' } = SAVED_NAME.exec(artifact.name)?.groups ?? {};
  switch (extension) {
    case 'html':
      return readSavedHtml(source, bytes.toString(), url, rendered !== undefined);
    case 'xml':
    case 'jsonfeed':
      return (await import('./feeds/index.ts')).readFeed(source, bytes.toString(), url);
    case 'json':
      return (await import('./lists.ts')).readJson(source, bytes.toString());
    case 'txt':
      return { source, kind: 'markdown', text: bytes.toString() };
    default:
      return readSavedDocument(source, extension, bytes);
  }
}

/** It uses only the artifact, and never the network. Secrets are masked. */
export async function readPage(artifact: Artifact, { artifacts, secrets }: ResearchTools): Promise<Document> {
  return redactDocument(await parsePage(artifact, await artifacts.read(artifact)), secrets);
}
