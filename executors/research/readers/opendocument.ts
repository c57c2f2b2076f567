/** Reads an OpenDocument text, spreadsheet or presentation from its XML, which holds each cell as it is shown. */
import { decodeMarkup } from '../../../schemas/text.ts';
import type { Document } from '../types.ts';
import { Archive } from './archive.ts';
import { type Block, blocksOf, type Dialect, flatten, type Role } from './blocks.ts';
import { addSections, addSlides, sectionOf } from './flow.ts';
import { addSheet } from './grid.ts';
import { Layout } from './layout.ts';
import { unreadParts } from './omissions.ts';
import { DAMAGED, type Input, LOCKED, Unreadable } from './reader.ts';
import { type Attributes, countIn } from './xml.ts';

const SPACE: Role = { is: 'character', text: ' ' };
const SKIPPED: Role = { is: 'skipped' };
const COMMENT: Role = { is: 'aside', label: 'Comment' };

const FIXED_ROLES: Record<string, Role> = {
  'text:s': SPACE,
  'text:tab': SPACE,
  'text:line-break': SPACE,
  'text:note-body': { is: 'aside', label: 'Footnote' },
  'office:annotation': COMMENT,
  'officeooo:annotation': COMMENT,
  'presentation:notes': { is: 'aside', label: 'Notes' },
  'draw:page': { is: 'slide' },
  'table:table-header-rows': { is: 'header-mark' },
  'table:covered-table-cell': SKIPPED,
  'text:tracked-changes': SKIPPED,
  'table:tracked-changes': SKIPPED,
  'table:content-validations': SKIPPED,
  'text:note-citation': SKIPPED,
  'text:page-number': SKIPPED,
  'text:number': SKIPPED,
  'text:ruby-text': SKIPPED,
  'draw:object': SKIPPED,
  'office:binary-data': SKIPPED,
  'office:master-styles': SKIPPED,
  'svg:title': SKIPPED,
  'svg:desc': SKIPPED,
};

function cellRole(attributes: Attributes): Role {
  const isNumber = /^(float|percentage|currency)$/.test(attributes['office:value-type'] ?? '');
  const value = Number.parseFloat(attributes['office:value'] ?? '');
  return {
    is: 'cell',
    value: isNumber && Number.isFinite(value) && attributes['calcext:value-type'] !== 'error' ? value : undefined,
    columnSpan: countIn(attributes['table:number-columns-spanned']),
    rowSpan: countIn(attributes['table:number-rows-spanned']),
    repeat: countIn(attributes['table:number-columns-repeated']),
  };
}

function roleOf(tag: string, attributes: Attributes, parents: string[]): Role | undefined {
  switch (tag) {
    case 'text:p':
      if (attributes['text:style-name'] === 'Title') return { is: 'paragraph', level: 1 };
      return { is: 'paragraph', isItem: parents.at(-1) === 'text:list-item' };
    case 'text:h':
      return { is: 'paragraph', level: countIn(attributes['text:outline-level']) };
    case 'table:table':
      return { is: 'table', name: attributes['table:name'] };
    case 'table:table-row':
      return { is: 'row', repeat: countIn(attributes['table:number-rows-repeated']) };
    case 'table:table-cell':
      return cellRole(attributes);
    case 'draw:frame':
      return attributes['presentation:class'] === 'title' ? { is: 'title' } : undefined;
    default:
      return FIXED_ROLES[tag];
  }
}

const OPENDOCUMENT: Dialect = { roleOf };
const HEADER_OR_FOOTER = /<style:(header|footer)(-left|-first)?>.*?<\/style:\1\2>/gs;

function addSheets(layout: Layout, blocks: Block[]): void {
  let sheet = '';
  for (const block of blocks) {
    if (block.kind === 'table') {
      sheet = block.name ?? '';
      addSheet(layout, sheet, block.rows);
    } else {
      // A text box lies over the sheet before it.
      layout.addParagraph(flatten([block]), { sheet });
    }
  }
}

function layOut(content: string, styles: string, { budget }: Input): Layout {
  const body = /<office:body[^>]*>\s*<office:(\w+)/.exec(content)?.[1];
  if (!body || !/<\/office:document(-content)?>\s*$/.test(content.slice(-200))) throw new Unreadable(DAMAGED);
  const blocks = blocksOf(content, OPENDOCUMENT, budget);
  const layout = new Layout();
  if (body === 'spreadsheet') {
    addSheets(layout, blocks);
  } else if (body === 'presentation' || body === 'drawing') {
    addSlides(
      layout,
      blocks.flatMap((block) => (block.kind === 'slide' ? [block.blocks] : [])),
    );
  } else {
    const margins = (styles.match(HEADER_OR_FOOTER) ?? []).map((xml) => flatten(blocksOf(xml, OPENDOCUMENT, budget)));
    addSections(layout, [...blocks, ...sectionOf('Page headers and footers', margins)]);
  }
  return layout;
}

export async function readOpenDocument(input: Input): Promise<Document> {
  const archive = await Archive.open(input);
  const optionalText = async (path: string): Promise<string> => (archive.has(path) ? archive.text(path) : '');
  const manifest = await optionalText('META-INF/manifest.xml');
  if (manifest.includes(':encryption-data')) throw new Unreadable(LOCKED);
  const layout = layOut(await archive.text('content.xml'), await optionalText('styles.xml'), input);
  layout.omissions.push(...unreadParts(archive.paths));
  return layout.toDocument(input.source);
}

/** The flat form is one XML file, which is not packed. */
export function readFlatOpenDocument(input: Input): Document {
  const xml = decodeMarkup(input.bytes);
  return layOut(xml, xml, input).toDocument(input.source);
}
