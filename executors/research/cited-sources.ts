/** Reads a cited file or memory again, or a cited page or attachment as it was saved. */
import { resolve } from 'node:path';
import type { Artifact } from '../../schemas/index.ts';
import { messageOf } from '../shared/error-message.ts';
import { nameAttachments, readAttached } from './attachments.ts';
import { readFile } from './documents.ts';
import { isMemory, memoryDocuments } from './sources/memories.ts';
import { type Document, isUrl, type Reading, type ResearchAction, type ResearchTools } from './types.ts';

async function readSavedPage(url: string, evidence: Artifact[], tools: ResearchTools): Promise<Document> {
  const { readPage, urlOf } = await import('./web/pages.ts');
  const artifact = evidence.find((each) => urlOf(each) === url);
  if (!artifact) throw new Error('that page was never fetched');
  return readPage(artifact, tools);
}

export async function readSource(
  source: string,
  { workspace, attachments }: ResearchAction,
  evidence: Artifact[],
  tools: ResearchTools,
): Promise<Reading> {
  try {
    const attached = nameAttachments(attachments).get(source);
    if (attached) return await readAttached(source, attached, tools);
    if (isMemory(source)) {
      const document = memoryDocuments(tools).find((memory) => memory.source === source);
      return document ? { document } : { problem: 'it is no longer remembered' };
    }
    if (isUrl(source)) return { document: await readSavedPage(source, evidence, tools) };
    return await readFile(resolve(workspace?.path ?? '/', source), tools);
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
