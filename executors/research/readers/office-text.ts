/** The paragraphs and tables in a part of an Office file: a slide, a diagram, a page header or a text box. */
import { type Block, blocksOf, type Dialect, flatten, type Role } from './blocks.ts';
import type { Budget } from './limits.ts';
import { type Attributes, countIn, localName } from './xml.ts';

const isOn = (value: string | undefined): boolean => value === '1' || value === 'true';

function roleOf(tag: string, attributes: Attributes): Role | undefined {
  switch (localName(tag)) {
    case 'p':
      return { is: 'paragraph' };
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
