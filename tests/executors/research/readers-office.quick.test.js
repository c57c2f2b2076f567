import { describe, expect, test } from 'vitest';
import { isRepeatedWhenMerged } from '../../../executors/research/readers/cells.ts';
import { altered, documentOf, linesOf, placeOf, read, sampleBytes } from '../../support/documents.js';

const inWordBody = (xml, more = {}) =>
  altered('handbook.docx', { 'word/document.xml': (body) => body.replace('<w:body>', `<w:body>${xml}`), ...more });
const wordParagraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
const wordRow = (cells) => `<w:tr>${cells.map((cell) => `<w:tc>${wordParagraph(cell)}</w:tc>`).join('')}</w:tr>`;

describe('a text document', () => {
  test.each(['handbook.docx', 'handbook.odt'])(
    'keeps notes, tables and text boxes, and no deleted text: %s',
    async (name) => {
      const document = await documentOf(name);
      expect(linesOf(document)).toEqual([
        '# Staff handbook',
        'Welcome to the Zürich office.',
        '## Holidays',
        'Ask your manager first.',
        'Everyone has 28 days of holiday.',
        'Footnote: Part-time staff have fewer.',
        'Unused days expire in March.',
        'Comment: Check this with payroll.',
        '- Sick days are separate',
        '- Public holidays are extra',
        '## Allowances',
        'Item | Limit | Approver',
        'Item: Hotel | Limit: €129.00 | Approver: Ana',
        'Item: Taxi | Limit: €40.00 | Approver: Ben',
        'The form is number F-17.',
        'Keep every receipt.',
      ]);
      expect(placeOf(document, '28 days')).toBe('under “Holidays”, paragraph 2');
      expect(placeOf(document, 'Part-time')).toBe('under “Holidays”, paragraph 2');
      expect(document.tables()[0].rows[0].cells).toEqual(['Hotel', '€129.00', 'Ana']);
    },
  );

  test('takes two columns of labels and values to have no header', async () => {
    const table = `<w:tbl>${wordRow(['Tenant', 'Ana'])}${wordRow(['Landlord', 'Ben'])}</w:tbl>`;
    const document = await documentOf('a.docx', await inWordBody(table));
    expect(linesOf(document).slice(0, 2)).toEqual(['Tenant | Ana', 'Landlord | Ben']);
  });

  test('gives page footers and text boxes with no fallback, and names pictures and equations', async () => {
    const box = `<mc:AlternateContent><mc:Choice><w:txbxContent>${wordParagraph('Urgent')}</w:txbxContent></mc:Choice></mc:AlternateContent>`;
    const declared = box.replace('>', ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">');
    const bytes = await inWordBody(`<w:p><w:r>${declared}</w:r><m:oMath></m:oMath></w:p>`, {
      'word/footer1.xml': () => `<w:ftr>${wordParagraph('Registered in Bern')}</w:ftr>`,
      'word/media/image1.png': () => 'picture',
    });
    const document = await documentOf('a.docx', bytes);
    expect(placeOf(document, 'Urgent')).toBe('under “Text boxes and diagrams”, paragraph 1');
    expect(placeOf(document, 'Bern')).toBe('under “Page headers and footers”, paragraph 1');
    expect(document.omissions).toEqual(['Not read: 1 picture.', 'Not read: 1 equation.']);
  });

  test('does not turn a paragraph that starts with # into a heading', async () => {
    const document = await documentOf('a.docx', await inWordBody(wordParagraph('# of rooms &lt;p&gt; is 4')));
    expect(linesOf(document)[0]).toBe(' # of rooms <p> is 4');
  });
});

describe('a spreadsheet', () => {
  test.each(['costs.xlsx', 'costs.xls', 'costs.ods'])(
    'reads as it is shown, with numbers in its tables: %s',
    async (name) => {
      const document = await documentOf(name);
      expect(linesOf(document).slice(0, 5)).toEqual([
        '# Costs',
        'Travel costs, first quarter',
        'City | Date | Amount | Tax | Code',
        'City: Zürich | Date: 5 Mar 2024 | Amount: €1,290.50 | Tax: 8.1% | Code: 007',
        'City: Zürich | Date: 6 Mar 2024 | Amount: €40.00 (Comment: Paid in cash) | Tax: 19.0% | Code: 012',
      ]);
      expect(document.text).toContain('Amount: €1,330.50\n\n\f\n\n# Staff');
      expect(placeOf(document, '€40.00')).toBe('sheet Costs, row 5');
      expect(placeOf(document, '2024: 4')).toBe('sheet Staff, row 2');
      const [costs, staff] = document.tables();
      expect(costs.header).toEqual(['City', 'Date', 'Amount', 'Tax', 'Code']);
      expect(costs.rows[0]).toEqual({
        place: { sheet: 'Costs', row: 4 },
        cells: ['Zürich', '5 Mar 2024', 1290.5, 0.081, '007'],
      });
      expect(staff.rows.map(({ cells }) => cells)).toEqual([
        ['Sales', 4, 4],
        ['Sales', 4, 4],
      ]);
      expect(document.omissions).toEqual([]);
    },
  );

  test('names formulas that have no saved result', async () => {
    const { omissions } = await documentOf('unsaved-formula.xlsx');
    expect(omissions).toEqual([expect.stringContaining('Sheet Costs has formulas with no saved result')]);
  });

  function withRepeatedRow(times, content) {
    const cell = `<table:table-cell table:number-columns-repeated="1000">${content}</table:table-cell>`;
    const rows = `<table:table-row table:number-rows-repeated="${times}">${cell}</table:table-row>`;
    const last = '<table:table-row><table:table-cell><text:p>End</text:p></table:table-cell></table:table-row>';
    const sheet = `<table:table table:name="Long">${rows}${last}</table:table>`;
    return altered('costs.ods', { 'content.xml': (xml) => xml.replace('<table:table ', `${sheet}$&`) });
  }

  test('counts repeated empty rows, and refuses too many full ones', async () => {
    expect(placeOf(await documentOf('a.ods', await withRepeatedRow(1e6, '')), 'End')).toBe('sheet Long, row 1000001');
    const { problem } = await read('a.ods', await withRepeatedRow(1e6, '<text:p>1</text:p>'));
    expect(problem).toContain('unpacks to more than 64 MB');
  });
});

describe('a presentation', () => {
  test.each(['plan.pptx', 'plan.odp'])('has its notes and tables, slide by slide: %s', async (name) => {
    const document = await documentOf(name);
    expect(document.text.trim().split('\n\n\f\n\n')).toEqual([
      '# Launch\n\nThe launch is on 4 May.\n\nNotes: Mention the free trial.',
      '# Prices\n\nPlan | Price | Seats\n\nPlan: Solo | Price: €9 | Seats: 1\n\nPlan: Team | Price: €49 | Seats: 10',
      'Questions?',
    ]);
    expect(placeOf(document, '€49')).toBe('slide 2');
  });

  test('is in the order in which it is shown, and names a slide with no text', async () => {
    const bytes = await altered('plan.pptx', {
      'ppt/presentation.xml': (xml) => xml.replace(/(<p:sldId [^>]*>)(.*)(<\/p:sldIdLst>)/s, '$2$1$3'),
      'ppt/slides/slide3.xml': (xml) => xml.replace('Questions?', ''),
    });
    const document = await documentOf('a.pptx', bytes);
    expect(placeOf(document, '€49')).toBe('slide 1');
    expect(placeOf(document, 'free trial')).toBe('slide 3');
    expect(document.omissions).toEqual(['Slide 2 has no text.']);
  });
});

describe('automatic numbers and formatting', () => {
  test.each([
    ['contract.docx', 'Section 4.01'],
    // The LibreOffice that saved it has dropped Word's setting for a label all in digits.
    ['contract.odt', 'Section IV.01'],
  ])('a contract reads as it is shown: %s', async (name, section) => {
    const document = await documentOf(name);
    expect(linesOf(document)).toEqual([
      '# 14. Termination',
      '14.1 Notice is in writing.',
      '14.2 Either side may end the lease:',
      '(a) for arrears;',
      '(b) for damage to',
      '(i) the roof.',
      'This has no number.',
      '# 15. Deposit',
      '15.1 It is ~~2000~~ 3000 for 10^3 litres.',
      'Article IV Repairs',
      `${section} Windows`,
      'A) Keys',
      'B) Cards',
      'Z) Plans',
      'AA) Maps',
    ]);
    expect(placeOf(document, '14.2')).toBe('under “14. Termination”, paragraph 2');
  });

  test('a deleted or hidden clause takes no number, and former formatting does not count', async () => {
    const clause = (mark, run) => `<w:p><w:pPr><w:pStyle w:val="Clause"/><w:rPr>${mark}</w:rPr></w:pPr>${run}</w:p>`;
    const former = '<w:rPr><w:rPrChange w:id="2"><w:rPr><w:vanish/></w:rPr></w:rPrChange></w:rPr>';
    const clauses = [
      clause('<w:del w:id="1"/>', ''),
      clause('<w:vanish/>', '<w:r><w:rPr><w:vanish/></w:rPr><w:t>Unseen</w:t></w:r>'),
      clause('', `<w:r>${former}<w:t>Seen</w:t></w:r>`),
    ];
    const bytes = await altered('contract.docx', {
      'word/document.xml': (xml) => xml.replace('<w:body>', `$&${clauses.join('')}`),
    });
    expect(linesOf(await documentOf('a.docx', bytes))[0]).toBe('14.1 Seen');
  });

  test('a slide marks struck and raised numbers', async () => {
    const run = (attributes, text) => `<a:r><a:rPr ${attributes}/><a:t>${text}</a:t></a:r>`;
    const runs = run('strike="sngStrike"', '20') + run('', ' 10') + run('baseline="30000"', '-3');
    const bytes = await altered('plan.pptx', {
      'ppt/slides/slide3.xml': (xml) => xml.replace('Questions?</a:t></a:r>', `Now </a:t></a:r>${runs}`),
    });
    expect(linesOf(await documentOf('a.pptx', bytes)).at(-1)).toBe('Now ~~20~~ 10^-3');
  });
});

test.each([
  ['text', wordParagraph('a'.repeat(5 * 2 ** 20)), 'it unpacks to more than 4 MB'],
  ['paragraphs', '<w:p/>'.repeat(250_000), 'it has too many paragraphs and table cells'],
])('a Word file is refused past its limit on %s', async (_, xml, cause) => {
  expect(await read('a.docx', await inWordBody(xml))).toEqual({ problem: `${cause}, so split it into smaller files` });
});

test('a workbook past its limit is refused, with CSV as the remedy', async () => {
  const bytes = await altered('costs.xlsx', { 'xl/worksheets/sheet1.xml': (xml) => xml + ' '.repeat(24 * 2 ** 20) });
  expect((await read('a.xlsx', bytes)).problem).toBe('it unpacks to more than 24 MB, so save its large sheets as CSV');
  const old = Buffer.concat([sampleBytes('costs.xls'), Buffer.alloc(8 * 2 ** 20)]);
  expect((await read('a.xls', old)).problem).toBe('it unpacks to more than 8 MB, so save its large sheets as CSV');
});

test.each([
  ['Berlin', true],
  ['€300', false],
  ['EUR 300', false],
  ['1.200,50 CHF', false],
])('"%s", merged down several rows, is given in each: %s', (cell, expected) => {
  expect(isRepeatedWhenMerged(cell)).toBe(expected);
});
