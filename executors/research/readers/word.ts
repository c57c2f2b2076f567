/** Reads a Word file through mammoth, which gives its body as simple HTML. */
import mammoth from 'mammoth';
import type { Document } from '../types.ts';
import { Archive } from './archive.ts';
import { type Block, blocksOf, flatten, type Role } from './blocks.ts';
import { addSections, sectionOf } from './flow.ts';
import { Layout } from './layout.ts';
import {
  type Budget,
  MAX_FORMATTED_WORD_BYTES,
  MAX_WORD_BYTES,
  MAX_WORD_TAGS,
  SPLIT_FILE,
  unpacksToMoreThan,
} from './limits.ts';
import { officeTexts } from './office-text.ts';
import { notRead, unreadParts } from './omissions.ts';
import { type Input, Unreadable } from './reader.ts';
import { WordNumbering } from './word-numbering.ts';
import { asShown } from './word-shown.ts';
import { WordStyles } from './word-styles.ts';
import { type Attributes, countIn } from './xml.ts';

const OPTIONS = {
  styleMap: ["p[style-name='Title'] => h1:fresh", 'comment-reference => sup'],
  includeEmbeddedStyleMap: false,
  convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
};

/** Mammoth drops these elements together with the text in them: fields, words with a reading aid, text direction. */
const UNKNOWN_WRAPPER = /<w:rt>.*?<\/w:rt>|<\/?w:(fldSimple|ruby|rubyBase|dir|bdo)(\s[^>]*)?>/gs;
/** Most of a Word file's XML is this, which costs mammoth time and memory and says nothing. */
const FORMATTING =
  /<w:(rFonts|sz|szCs|[biu]|bCs|iCs|color|lang|kern|noProof|spacing|jc|ind|shd|tcW|vAlign|top|left|bottom|right|proofErr|lastRenderedPageBreak|bookmarkStart|bookmarkEnd)(\s[^<>]*)?\/>| w(14)?:(rsid\w*|paraId|textId)="\w*"/g;
const EMPTY_PROPERTIES = /<w:(rPr|pPr|tcPr|tcBorders)><\/w:\1>/g;
const TEXT_BOX = /<w:txbxContent\b.*?<\/w:txbxContent>/gs;
const EQUATION = /<m:oMath[\s>]/g;

/** Mammoth lists these after the body, each ending in a link back. */
const NOTE =
  /<(?:li|dt) id="((footnote|endnote|comment)-[^"]+)">(?:Comment [^<]*<\/dt><dd>)?(.*?)<a href="#\2-ref-[^"]+">↑<\/a>(<\/p>)/gs;
const NOTE_REFERENCE = /<a href="#((?:footnote|endnote|comment)-[^"]+)" id="[^"]+">[^<]*<\/a>/g;
const NOTE_LABELS: Record<string, string> = { footnote: 'Footnote', endnote: 'Endnote', comment: 'Comment' };

/** Moves each note to where it is referred to, as an `aside`. */
function inlineNotes(html: string): string {
  const notes = new Map<string, string>();
  const body = html.replace(NOTE, (_, id: string, kind: string, content: string) => {
    notes.set(id, `<aside title="${NOTE_LABELS[kind]}">${content}</p></aside>`);
    return '';
  });
  return body.replace(NOTE_REFERENCE, (_, id: string) => {
    const note = notes.get(id) ?? '';
    notes.delete(id);
    return note;
  });
}

function roleOf(tag: string, attributes: Attributes, parents: string[]): Role | undefined {
  if (/^h[1-6]$/.test(tag)) return { is: 'paragraph', level: Number(tag[1]) };
  switch (tag) {
    case 'p':
    case 'li':
      // An item of a numbered list already starts with its number.
      return { is: 'paragraph', isItem: parents.at(-1) === 'ul' };
    case 's':
      return { is: 'run', look: { isStruck: true } };
    case 'sup':
    case 'sub':
      return { is: 'run', look: { position: tag === 'sup' ? 'raised' : 'lowered' } };
    case 'br':
      return { is: 'character', text: ' ' };
    case 'input':
      return { is: 'character', text: 'checked' in attributes ? '☒' : '☐' };
    case 'aside':
      return { is: 'aside', label: attributes.title };
    case 'table':
      return { is: 'table' };
    case 'thead':
      return { is: 'header-mark' };
    case 'tr':
      return { is: 'row' };
    case 'td':
    case 'th':
      return { is: 'cell', columnSpan: countIn(attributes.colspan), rowSpan: countIn(attributes.rowspan) };
    default:
      return undefined;
  }
}

/** Mammoth reads no page headers or diagrams, and only those text boxes that have a fallback for older programs. */
function sectionsOutsideBody(parts: Map<string, string>, body: Block[], budget: Budget): Block[] {
  const xmlOf = (pattern: RegExp): string[] => [...parts].flatMap(([path, xml]) => (pattern.test(path) ? xml : []));
  const textsOf = (xmls: string[]): string[] => xmls.flatMap((xml) => officeTexts(xml, budget));
  const bodyText = flatten(body);
  const boxes = textsOf(xmlOf(/\/document\d*\.xml$/).flatMap((xml) => xml.match(TEXT_BOX) ?? []));
  const unreadBoxes = boxes.filter((text) => !bodyText.includes(text));
  return [
    ...sectionOf('Text boxes and diagrams', [...unreadBoxes, ...textsOf(xmlOf(/\/diagrams\/data\d*\.xml$/))]),
    ...sectionOf('Page headers and footers', textsOf(xmlOf(/\/(header|footer)\d*\.xml$/))),
  ];
}

/** The XML parts by path, made ready for mammoth. */
async function unpackParts(archive: Archive): Promise<Map<string, string>> {
  const parts = new Map<string, string>();
  let length = 0;
  let tags = 0;
  for (const path of archive.paths.filter((each) => /\.(xml|rels)$/i.test(each))) {
    const xml = await archive.text(path);
    const plain = xml.replace(UNKNOWN_WRAPPER, '').replace(FORMATTING, '').replace(EMPTY_PROPERTIES, '');
    length += plain.length;
    if (length > MAX_WORD_BYTES) throw unpacksToMoreThan(MAX_WORD_BYTES);
    tags += plain.match(/</g)?.length ?? 0;
    if (tags > MAX_WORD_TAGS) throw new Unreadable(`it has too many paragraphs and table cells, so ${SPLIT_FILE}`);
    parts.set(path, plain);
  }
  return parts;
}

function applyStyles(parts: Map<string, string>): void {
  const partNamed = (pattern: RegExp): string => [...parts].find(([path]) => pattern.test(path))?.[1] ?? '';
  const styles = new WordStyles(partNamed(/^word\/styles\d*\.xml$/));
  const numbering = new WordNumbering(partNamed(/^word\/numbering\d*\.xml$/), styles);
  for (const [path, xml] of parts) parts.set(path, asShown(xml, styles, numbering));
}

export async function readWord(input: Input): Promise<Document> {
  const budget = input.budget.narrowedTo(MAX_FORMATTED_WORD_BYTES, SPLIT_FILE);
  const archive = await Archive.open({ ...input, budget });
  const parts = await unpackParts(archive);
  applyStyles(parts);
  const { value: html } = await mammoth.convertToHtml({ buffer: await Archive.pack(parts) }, OPTIONS);
  const body = blocksOf(inlineNotes(html), { roleOf }, input.budget);
  const layout = new Layout();
  addSections(layout, [...body, ...sectionsOutsideBody(parts, body, input.budget)]);
  const equations = [...parts.values()].flatMap((xml) => xml.match(EQUATION) ?? []);
  layout.omissions.push(...unreadParts(archive.paths), ...notRead({ equation: equations.length }));
  return layout.toDocument(input.source);
}
