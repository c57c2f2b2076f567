/** The forms of ECMA-48, each as it goes on after the escape character. */
const FORMS = [
  // A control sequence, such as a colour or a cursor movement.
  String.raw`\[[0-?]*[ -/]*[@-~]`,
  // A control string, such as a window's title or a link's address. One with no end leaves its text behind.
  String.raw`[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)`,
  // A short code, such as the choice of a character set.
  '[ -/]*[0-~]',
];

const ESCAPE_CODE = new RegExp(String.raw`\x1b(?:${FORMS.join('|')})`, 'g');

/** Removes a terminal's codes. Node's `stripVTControlCharacters` takes quadratic time on some malformed ones. */
export const withoutEscapeCodes = (output: string): string => output.replace(ESCAPE_CODE, '');
