/** Characters that take no room on a screen, pass for a space, or reorder the text around them. */

const INVISIBLE = /(?![\t\n ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

/** A character class of the scripts with these ISO 15924 codes. */
function scripts(codes: string): string {
  const properties = codes.split(' ').map((code) => `\\p{scx=${code}}`);
  return `[${properties.join('')}]`;
}

const JOINING = scripts('Arab Syrc Nkoo Mong Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr');
const UNSPACED = scripts('Thai Laoo Khmr Mymr');

/** Where such a character is ordinary spelling. Each allows one at a time, so that a run of them is still shown. */
const ORDINARY_USES = [
  String.raw`\p{RGI_Emoji}`,
  String.raw`\p{Extended_Pictographic}[\ufe0e\ufe0f]`,
  String.raw`(?<=[${JOINING}&&\p{L}])[\u200c\u200d](?=[${JOINING}&&[\p{L}\p{M}]])`,
  String.raw`(?<=[${JOINING}&&\p{Mn}&&\P{sc=Zinh}])[\u200c\u200d]`,
  String.raw`(?<=[\p{N}\p{sc=Latn}])\u200c(?=\p{sc=Arab})`,
  // A shell does not split words at a no-break space, so one can disguise a command. Only these uses are not shown.
  String.raw`(?<=\S)[\u00a0\u202f](?=[?»€%])|(?<=\d)[\u00a0\u202f](?=\d{3}\b)`,
  String.raw`(?<=${UNSPACED})\u200b(?=${UNSPACED})`,
  String.raw`(?<=${scripts('Hani Hira Kana')})\u3000`,
];

let withOrdinaryUses: RegExp | undefined;

function findInvisible(text: string): RegExpExecArray[] {
  if (text.search(INVISIBLE) < 0) return [];
  // The list of emoji is slow to compile, and few texts need it.
  withOrdinaryUses ??= new RegExp(`${ORDINARY_USES.join('|')}|(?<invisible>${INVISIBLE.source})`, 'gv');
  return [...text.matchAll(withOrdinaryUses)].filter(({ groups }) => groups?.invisible);
}

const codeOf = (character: string): string =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;

export const hasInvisible = (text: string): boolean => findInvisible(text).length > 0;

/** The stretches of ordinary text, with each invisible character between them as its code, such as `U+202E`. */
export function splitAtInvisible(text: string): (string | { code: string })[] {
  const parts: (string | { code: string })[] = [];
  let start = 0;
  for (const { 0: character, index } of findInvisible(text)) {
    parts.push(text.slice(start, index), { code: codeOf(character) });
    start = index + character.length;
  }
  return [...parts, text.slice(start)];
}

/** Writes each invisible character in the form `<U+202E>`. */
export const revealInvisible = (text: string): string =>
  splitAtInvisible(text)
    .map((part) => (typeof part === 'string' ? part : `<${part.code}>`))
    .join('');
