/** The paragraphs and tables in a part of an Office file: a slide, a diagram, a page header or a text box. */
import { type Block, blocksOf, type Dialect, flatten, type Role } from './blocks.ts';
import type { Budget } from './limits.ts';
import type { Look } from './looks.ts';
import { type Attributes, countIn, localName } from './xml.ts';

const isOn = (value: string | undefined): boolean => value === '1' || value === 'true';

/** On a slide or in a drawing, a run's look is in the attributes of its properties. */
function lookIn({ strike = 'noStrike', baseline = '0' }: Attributes): Look {
  const isStruck = strike !== 'noStrike';
  const height = Number.parseFloat(baseline);
  if (!height) return { isStruck };
  return { isStruck, position: height > 0 ? 'raised' : 'lowered' };
}

function roleOf(tag: string, attributes: Attributes): Role | undefined {
  switch (localName(tag)) {
    case 'p':
      return { is: 'paragraph' };
    case 'r':
      return { is: 'run' };
    case 'rPr':
      return { is: 'run-property', look: lookIn(attributes) };
    // Word has elements for these. Where it turns them off, `asShown` has removed them.
    case 'strike':
      return { is: 'run-property', look: { isStruck: true } };
    case 'vertAlign':
      return { is: 'run-property', look: { position: attributes['w:val'] === 'subscript' ? 'lowered' : 'raised' } };
    case 'br':
    case 'tab':
      return { is: 'character', text: ' ' };
    case 'tbl':
      return { is: 'table' };
    case 'tr':
      return { is: 'row' };
    case 'tblPr':
      return isOn(attributes.firstRow) ? { is: 'header-mark' } : undefined;
    case 'tc':
      if (isOn(attributes.hMerge) || isOn(attributes.vMerge)) return { is: 'skipped' };
      return { is: 'cell', columnSpan: countIn(attributes.gridSpan), rowSpan: countIn(attributes.rowSpan) };
    case 'fld':
      return attributes.type === 'slidenum' ? { is: 'skipped' } : undefined;
    // A fallback repeats its neighbour for older programs. The others are tracked changes.
    case 'Fallback':
    case 'del':
    case 'moveFrom':
      return { is: 'skipped' };
    default:
      return undefined;
  }
}

export const OFFICE_TEXT: Dialect = { roleOf, holdsText: (tag) => localName(tag) === 't' };

export const officeBlocks = (xml: string, budget: Budget): Block[] => blocksOf(xml, OFFICE_TEXT, budget);

/** One text for each paragraph or table. */
export const officeTexts = (xml: string, budget: Budget): string[] =>
  officeBlocks(xml, budget).map((block) => flatten([block]));
