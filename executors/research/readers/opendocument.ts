/** Reads an OpenDocument text, spreadsheet or presentation from its XML, which holds each cell as it is shown. */
import { decodeMarkup } from '../../../schemas/text.ts';
import type { Document } from '../types.ts';
import { Archive } from './archive.ts';
import { type Block, blocksOf, type Dialect, flatten, type Role } from './blocks.ts';
import { addSections, addSlides, sectionOf } from './flow.ts';
import { addSheet } from './grid.ts';
import { Layout } from './layout.ts';
import { MAX_UNPACKED_BYTES, SAVE_AS_CSV } from './limits.ts';
import type { Look } from './looks.ts';
import { unreadParts } from './omissions.ts';
import { OpenDocumentNumbering } from './opendocument-numbering.ts';
import { OpenDocumentStyles } from './opendocument-styles.ts';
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

function structureRole(tag: string, attributes: Attributes): Role | undefined {
  switch (tag) {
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

function paragraphRole(tag: string, attributes: Attributes, parents: string[], label: string, look: Look): Role {
  const role = { is: 'paragraph', label, look } as const;
  if (tag === 'text:h') return { ...role, level: countIn(attributes['text:outline-level']) };
  if (attributes['text:style-name'] === 'Title') return { ...role, level: 1 };
  return { ...role, isItem: !label && parents.at(-1) === 'text:list-item' };
}

/** It counts list items as it meets them, so it serves for one text. */
function dialectOf(styles: OpenDocumentStyles): Dialect {
  const numbering = new OpenDocumentNumbering(styles);
  function roleOf(tag: string, attributes: Attributes, parents: string[]): Role | undefined {
    const style = attributes['text:style-name'];
    switch (tag) {
      case 'text:p':
      case 'text:h': {
        const label = numbering.next(tag, attributes, parents);
        return paragraphRole(tag, attributes, parents, label, styles.lookOf('paragraph', style));
      }
      case 'text:span':
        return { is: 'run', look: styles.lookOf('text', style) };
      case 'text:section':
        return attributes['text:display'] === 'none' ? SKIPPED : undefined;
      case 'text:list':
        numbering.openList(attributes, parents);
        return undefined;
      case 'text:list-item':
      case 'text:list-header':
        numbering.openItem(tag === 'text:list-item' ? attributes : undefined, parents);
        return undefined;
      default:
        return structureRole(tag, attributes);
    }
  }
  return { roleOf };
}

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

/** The part that has the styles. */
const beforeBody = (xml: string): string => xml.split('<office:body', 1).join();

function layOut(content: string, styles: string, { budget }: Input): Layout {
  const body = /<office:body[^>]*>\s*<office:(\w+)/.exec(content)?.[1];
  if (!body || !/<\/office:document(-content)?>\s*$/.test(content.slice(-200))) throw new Unreadable(DAMAGED);
  const bodyStyles = new OpenDocumentStyles(beforeBody(styles) + beforeBody(content));
  const blocks = blocksOf(content, dialectOf(bodyStyles), budget);
  const layout = new Layout();
  if (body === 'spreadsheet') {
    addSheets(layout, blocks);
  } else if (body === 'presentation' || body === 'drawing') {
    addSlides(
      layout,
      blocks.flatMap((block) => (block.kind === 'slide' ? [block.blocks] : [])),
    );
  } else {
    const dialect = dialectOf(new OpenDocumentStyles(beforeBody(styles)));
    const margins = (styles.match(HEADER_OR_FOOTER) ?? []).map((xml) => flatten(blocksOf(xml, dialect, budget)));
    addSections(layout, [...blocks, ...sectionOf('Page headers and footers', margins)]);
  }
  return layout;
}

export async function readOpenDocument(file: Input): Promise<Document> {
  // The media type is the first part of the file, and is not compressed.
  const isSpreadsheet = file.bytes.toString('latin1', 0, 100).includes('opendocument.spreadsheet');
  const input = isSpreadsheet ? { ...file, budget: file.budget.narrowedTo(MAX_UNPACKED_BYTES, SAVE_AS_CSV) } : file;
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
