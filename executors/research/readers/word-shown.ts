/** Rewrites a part of a Word file to say what Word shows, since mammoth knows no numbers, hidden text or inheritance. */
import { escapeMarkup } from '../../shared/markup/escape.ts';
import { inherit, type Look } from './looks.ts';
import { Story, type WordNumbering } from './word-numbering.ts';
import { lookIn, settingOf, switchOf, type WordStyles } from './word-styles.ts';
import { childOf, treesOf, type XmlElement } from './xml.ts';

/** The formatting from before a tracked change. Without it, properties do not nest. */
const FORMER_PROPERTIES = /<w:([pr]PrChange)\b[^>]*(?<!\/)>.*?<\/w:\1>/gs;
const PARAGRAPH_START = /<w:p(?:\s[^>]*)?(?<!\/)>\s*(?<paragraphXml><w:pPr>.*?<\/w:pPr>)?/;
const RUN_START = /<w:r(?:\s[^>]*)?(?<!\/)>\s*(?:<w:rPr\s*\/>|(?<runXml><w:rPr>.*?<\/w:rPr>))?/;
const RUN_CONTENT = /<w:t(?:\s[^>]*)?(?<!\/)>[^<]*<\/w:t>|<w:(?:sym|noBreakHyphen|(?:foot|end)noteReference)\b[^>]*\/>/;
const BOUNDARY = /<\/w:p>|<\/?mc:Fallback\b[^>]*(?<!\/)>/;
const TOKEN = new RegExp(
  [PARAGRAPH_START, RUN_START, RUN_CONTENT, BOUNDARY].map(({ source }) => source).join('|'),
  'gs',
);

/** Only the properties that change what the run says are kept. */
function runStart({ isStruck, position }: Look): string {
  let properties = isStruck ? '<w:strike/>' : '';
  if (position === 'raised') properties += '<w:vertAlign w:val="superscript"/>';
  if (position === 'lowered') properties += '<w:vertAlign w:val="subscript"/>';
  return properties ? `<w:r><w:rPr>${properties}</w:rPr>` : '<w:r>';
}

class Rewriter {
  /** The looks of the open paragraphs. There are several inside a text box. */
  private readonly paragraphs: Look[] = [];
  /** A text box is written twice, the second time as a fallback for older programs. */
  private readonly stories = { body: new Story(), box: new Story(), fallback: new Story() };
  private isInFallback = false;
  private isRunHidden = false;

  constructor(
    private readonly styles: WordStyles,
    private readonly numbering: WordNumbering,
  ) {}

  rewrite(token: string, { paragraphXml = '', runXml = '' }: Record<string, string | undefined>): string {
    if (/^<w:p\b/.test(token)) return token + this.startParagraph(treesOf(paragraphXml, 'w:pPr')[0]);
    if (/^<w:r\b/.test(token)) return this.startRun(runXml ? treesOf(runXml, 'w:rPr')[0] : undefined);
    if (token.startsWith('<w:')) return this.isRunHidden ? '' : token;
    if (token === '</w:p>') this.paragraphs.pop();
    else this.isInFallback = !token.startsWith('</');
    return token;
  }

  private lookOfStyle(id: string | undefined): Look {
    return this.styles.propertiesOf(id, 'w:rPr').map(lookIn).reduceRight(inherit, {});
  }

  private currentStory(): Story {
    if (this.paragraphs.length === 1) return this.stories.body;
    return this.isInFallback ? this.stories.fallback : this.stories.box;
  }

  /** Returns a run with the paragraph's number, if it has one. */
  private startParagraph(properties: XmlElement | undefined): string {
    const look = this.lookOfStyle(settingOf(properties, 'w:pStyle'));
    this.paragraphs.push(look);
    const mark = childOf(properties, 'w:rPr');
    const isDeleted = childOf(mark, 'w:del') ?? childOf(mark, 'w:moveFrom');
    // A heading that runs into its text has a hidden mark of a special kind, and keeps its number.
    const isHidden = inherit(look, lookIn(mark)).isHidden && !switchOf(mark, 'w:specVanish');
    if (!properties || isDeleted || isHidden) return '';
    const label = this.numbering.next(properties, this.currentStory());
    return label && `<w:r><w:t xml:space="preserve">${escapeMarkup(label)} </w:t></w:r>`;
  }

  private startRun(properties: XmlElement | undefined): string {
    const inherited = inherit(this.paragraphs.at(-1), this.lookOfStyle(settingOf(properties, 'w:rStyle')));
    const look = inherit(inherited, lookIn(properties));
    this.isRunHidden = look.isHidden === true;
    return runStart(look);
  }
}

export function asShown(xml: string, styles: WordStyles, numbering: WordNumbering): string {
  const rewriter = new Rewriter(styles, numbering);
  // The named groups are the last argument.
  return xml.replace(FORMER_PROPERTIES, '').replace(TOKEN, (token, ...rest) => rewriter.rewrite(token, rest.at(-1)));
}
