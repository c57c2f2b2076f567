/** An OpenDocument file's styles: how text looks, and how lists and headings are numbered. */
import { type Level, type Levels, MAX_LEVELS } from './list-counter.ts';
import { inherit, type Look } from './looks.ts';
import {
  chinese,
  circled,
  countedLetters,
  LATIN,
  type Numeral,
  repeatedLetters,
  roman,
  twoDigits,
  upperCase,
} from './numerals.ts';
import { type Attributes, childOf, countIn, integerIn, lineageOf, treesOf, type XmlElement } from './xml.ts';

type Family = 'paragraph' | 'text';

/** A format is named by its first numbers. Any other is written in digits. */
function numeralOf(attributes: Attributes): Numeral {
  const letters = attributes['style:num-letter-sync'] === 'true' ? repeatedLetters(LATIN) : countedLetters;
  const numerals = new Map<string | undefined, Numeral>([
    ['', () => ''],
    ['a', letters],
    ['A', upperCase(letters)],
    ['i', roman],
    ['I', upperCase(roman)],
    ['01', twoDigits],
    ['①', circled],
    ['一', chinese],
  ]);
  return numerals.get((attributes['style:num-format'] ?? '').split(',')[0]) ?? String;
}

function patternOf(attributes: Attributes, depth: number): string {
  // LibreOffice adds the whole pattern, as "%1%.%2%", since the standard's attributes cannot express every one.
  const whole = attributes['loext:num-list-format'];
  if (whole !== undefined) return whole.replace(/(%\d+)%/g, '$1');
  const shown = Math.min(countIn(attributes['text:display-levels']), depth + 1);
  const numbers = Array.from({ length: shown }, (_, index) => `%${depth + 2 - shown + index}`);
  return `${attributes['style:num-prefix'] ?? ''}${numbers.join('.')}${attributes['style:num-suffix'] ?? ''}`;
}

function levelOf({ tag, attributes }: XmlElement, depth: number): Level {
  const isBullet = /-(bullet|image)$/.test(tag);
  return {
    start: integerIn(attributes['text:start-value']) ?? 1,
    pattern: isBullet ? '' : patternOf(attributes, depth),
    numeral: numeralOf(attributes),
    isAllDigits: attributes['loext:is-legal'] === 'true',
  };
}

function levelsIn(style: XmlElement | undefined): Levels {
  return Array.from({ length: MAX_LEVELS }, (_, depth) => {
    const element = style?.children.find(({ attributes }) => integerIn(attributes['text:level']) === depth + 1);
    return element && levelOf(element, depth);
  });
}

/** It is "super", "sub" or a percentage, and then a size. */
function positionOf(value: string): Look['position'] {
  const height = Number.parseFloat(value);
  if (value.startsWith('super') || height > 0) return 'raised';
  return value.startsWith('sub') || height < 0 ? 'lowered' : 'level';
}

function lookIn(style: XmlElement): Look {
  const attributes = childOf(style, 'style:text-properties')?.attributes ?? {};
  const {
    'text:display': display,
    'style:text-line-through-style': line,
    'style:text-position': position,
  } = attributes;
  return {
    isHidden: display ? display === 'none' : undefined,
    isStruck: line ? line !== 'none' : undefined,
    position: position ? positionOf(position) : undefined,
  };
}

export class OpenDocumentStyles {
  /** For headings that are in no list. */
  readonly outline: Levels;
  private readonly lists = new Map<string | undefined, Levels>();
  private readonly families: Record<Family, Map<string | undefined, XmlElement>> = {
    paragraph: new Map(),
    text: new Map(),
  };

  /** Of two styles with one name, the later counts. */
  constructor(xml: string) {
    const styles = treesOf(xml, 'style:style', 'text:list-style', 'text:outline-style');
    this.outline = levelsIn(styles.find(({ tag }) => tag === 'text:outline-style'));
    for (const style of styles) {
      const { 'style:name': name = '', 'style:family': family } = style.attributes;
      if (style.tag !== 'style:style') this.lists.set(name, levelsIn(style));
      else if (family === 'paragraph' || family === 'text') this.families[family].set(name, style);
    }
  }

  lookOf(family: Family, name: string | undefined): Look {
    return this.lineageOf(family, name).map(lookIn).reduceRight(inherit, {});
  }

  levelsOf(listStyle: string | undefined): Levels {
    return this.lists.get(listStyle) ?? [];
  }

  /** It is empty if the paragraph's style turns numbering off. */
  listStyleOf(paragraphStyle: string | undefined): string | undefined {
    const names = this.lineageOf('paragraph', paragraphStyle).map(
      ({ attributes }) => attributes['style:list-style-name'],
    );
    return names.find((name) => name !== undefined);
  }

  private lineageOf(family: Family, name: string | undefined): XmlElement[] {
    return lineageOf(name, this.families[family], ({ attributes }) => attributes['style:parent-style-name']);
  }
}
