/** Works out the numbers that Word shows before paragraphs, which its files do not hold (ECMA-376, part 1, 17.9). */
import { type Level, type Levels, ListCounter, MAX_LEVELS } from './list-counter.ts';
import {
  chinese,
  circled,
  LATIN,
  type Numeral,
  ordinal,
  RUSSIAN,
  repeatedLetters,
  roman,
  twoDigits,
  upperCase,
} from './numerals.ts';
import { settingOf, switchOf, type WordStyles } from './word-styles.ts';
import { childOf, childrenOf, integerIn, treesOf, type XmlElement } from './xml.ts';

/** Any other format is written in digits. */
const NUMERALS = new Map<string | undefined, Numeral>([
  ['none', () => ''],
  ['bullet', () => ''],
  ['decimalZero', twoDigits],
  ['ordinal', ordinal],
  ['lowerLetter', repeatedLetters(LATIN)],
  ['upperLetter', upperCase(repeatedLetters(LATIN))],
  ['russianLower', repeatedLetters(RUSSIAN)],
  ['russianUpper', upperCase(repeatedLetters(RUSSIAN))],
  ['lowerRoman', roman],
  ['upperRoman', upperCase(roman)],
  ['decimalEnclosedCircle', circled],
  ['decimalEnclosedCircleChinese', circled],
  ['chineseCounting', chinese],
  ['chineseCountingThousand', chinese],
  ['japaneseCounting', chinese],
  ['taiwaneseCountingThousand', chinese],
]);

/** A `w:num`, which paragraphs refer to. */
interface List {
  /** Its `w:abstractNum`. Lists with one definition go on from each other's numbers. */
  definition: XmlElement | undefined;
  levels: Levels;
  /** By depth: the style that is tied to the level. */
  styleIds: (string | undefined)[];
  /** By depth: the number at which the list's first item there starts again. */
  restarts: (number | undefined)[];
}

/** What one flow of text has counted so far. Word counts the body, its text boxes and its notes apart. */
export class Story {
  readonly counters = new Map<XmlElement | undefined, ListCounter>();
  /** As "list id/depth". */
  readonly begunLevels = new Set<string>();
}

function levelOf(element: XmlElement, startOverride: number | undefined): Level {
  const format = settingOf(element, 'w:numFmt');
  return {
    start: startOverride ?? integerIn(settingOf(element, 'w:start')) ?? 0,
    pattern: format === 'bullet' ? '' : (settingOf(element, 'w:lvlText') ?? ''),
    numeral: NUMERALS.get(format) ?? String,
    restartedBy: integerIn(settingOf(element, 'w:lvlRestart')),
    isAllDigits: switchOf(element, 'w:isLgl'),
  };
}

function listOf(instance: XmlElement, definition: XmlElement | undefined): List {
  const list: List = { definition, levels: [], styleIds: [], restarts: [] };
  for (let depth = 0; depth < MAX_LEVELS; depth++) {
    const isAtDepth = ({ attributes }: XmlElement): boolean => integerIn(attributes['w:ilvl']) === depth;
    const override = childrenOf(instance, 'w:lvlOverride').find(isAtDepth);
    const element = childOf(override, 'w:lvl') ?? childrenOf(definition, 'w:lvl').find(isAtDepth);
    const restart = integerIn(settingOf(override, 'w:startOverride'));
    list.levels.push(element && levelOf(element, restart));
    list.styleIds.push(settingOf(element, 'w:pStyle'));
    list.restarts.push(restart);
  }
  return list;
}

function listsOf(xml: string): Map<string | undefined, List> {
  const [root] = treesOf(xml, 'w:numbering');
  const definitions = childrenOf(root, 'w:abstractNum');
  const byId = new Map(definitions.map((each) => [each.attributes['w:abstractNumId'], each]));
  const byListStyle = new Map(definitions.map((each) => [settingOf(each, 'w:styleLink'), each]));
  const lists = new Map<string | undefined, List>();
  for (const instance of childrenOf(root, 'w:num')) {
    const definition = byId.get(settingOf(instance, 'w:abstractNumId'));
    // A definition may only name a list style, which another one defines.
    const listStyle = settingOf(definition, 'w:numStyleLink');
    lists.set(
      instance.attributes['w:numId'] ?? '',
      listOf(instance, listStyle ? byListStyle.get(listStyle) : definition),
    );
  }
  return lists;
}

export class WordNumbering {
  private readonly lists: Map<string | undefined, List>;

  constructor(
    xml: string,
    private readonly styles: WordStyles,
  ) {
    this.lists = listsOf(xml);
  }

  /** Counts the paragraph that has this `w:pPr`, and returns its label, which is empty if it has no number. */
  next(properties: XmlElement, story: Story): string {
    const styleId = settingOf(properties, 'w:pStyle');
    const sources = [properties, ...this.styles.propertiesOf(styleId, 'w:pPr')].map((each) => childOf(each, 'w:numPr'));
    const nearest = (tag: string): string | undefined => sources.map((each) => settingOf(each, tag)).find(Boolean);
    const listId = nearest('w:numId');
    const list = this.lists.get(listId);
    if (!list) return '';
    const depthsOfStyles = this.styles.idsOf(styleId).map((id) => list.styleIds.indexOf(id));
    const depth = integerIn(nearest('w:ilvl')) ?? depthsOfStyles.find((each) => each >= 0) ?? 0;

    const counter = story.counters.get(list.definition) ?? new ListCounter();
    story.counters.set(list.definition, counter);
    const levelKey = `${listId}/${depth}`;
    const restartAt = story.begunLevels.has(levelKey) ? undefined : list.restarts[depth];
    story.begunLevels.add(levelKey);
    return counter.next(list.levels, depth, restartAt);
  }
}
