/** Reads a PowerPoint file from its XML. */
import type { Document } from '../types.ts';
import { Archive, type Relationship } from './archive.ts';
import { type Block, blocksOf, type Dialect } from './blocks.ts';
import { addSlides } from './flow.ts';
import { Layout } from './layout.ts';
import type { Budget } from './limits.ts';
import { OFFICE_TEXT, officeBlocks } from './office-text.ts';
import { unreadParts } from './omissions.ts';
import type { Input } from './reader.ts';
import { type Attributes, elementsOf, localName } from './xml.ts';

/** A shape says what it stands for, such as the title, before its text. */
function slideDialect(): Dialect {
  let placeholder = '';
  return {
    ...OFFICE_TEXT,
    roleOf(tag, attributes, parents) {
      const name = localName(tag);
      if (name === 'sp' || name === 'graphicFrame') placeholder = '';
      if (name === 'ph') placeholder = attributes.type ?? '';
      if (name === 'txBody' && /^(title|ctrTitle)$/.test(placeholder)) return { is: 'title' };
      if (name === 'txBody' && placeholder === 'sldNum') return { is: 'skipped' };
      return OFFICE_TEXT.roleOf(tag, attributes, parents);
    },
  };
}

/** Older comments hold plain text, and newer ones hold paragraphs. */
const COMMENTS: Dialect = {
  roleOf: (tag) => (/^(text|p)$/.test(localName(tag)) ? { is: 'paragraph' } : undefined),
};

async function readLinkedPart(archive: Archive, { type, path }: Relationship, budget: Budget): Promise<Block[]> {
  const read = async (dialect: Dialect): Promise<Block[]> => blocksOf(await archive.text(path), dialect, budget);
  if (!archive.has(path)) return [];
  if (type === 'diagramData') return officeBlocks(await archive.text(path), budget);
  if (type === 'notesSlide') return [{ kind: 'aside', label: 'Notes', blocks: await read(slideDialect()) }];
  if (type === 'comments') return [{ kind: 'aside', label: 'Comment', blocks: await read(COMMENTS) }];
  return [];
}

/** A slide has an `id` of its own, and one with a prefix that names its relationship. */
const relationshipIdOf = (slide: Attributes): string | undefined =>
  Object.entries(slide).find(([name]) => name.endsWith(':id'))?.[1];

/** In the order in which they are shown, which need not be that of their names. */
async function slidePaths(archive: Archive): Promise<string[]> {
  const presentation = 'ppt/presentation.xml';
  const paths = new Map((await archive.relationshipsOf(presentation)).map(({ id, path }) => [id, path]));
  const ids = elementsOf(await archive.text(presentation), 'sldId').flatMap((slide) => relationshipIdOf(slide) ?? []);
  return ids.map((id) => paths.get(id) ?? '');
}

export async function readPowerPoint(input: Input): Promise<Document> {
  const archive = await Archive.open(input);
  const slides: Block[][] = [];
  const linkedPaths: string[] = [];
  for (const path of await slidePaths(archive)) {
    const blocks = blocksOf(await archive.text(path), slideDialect(), input.budget);
    for (const link of await archive.relationshipsOf(path)) {
      blocks.push(...(await readLinkedPart(archive, link, input.budget)));
      linkedPaths.push(link.path);
    }
    slides.push(blocks);
  }
  const layout = new Layout();
  addSlides(layout, slides);
  layout.omissions.push(...unreadParts(linkedPaths));
  return layout.toDocument(input.source);
}
