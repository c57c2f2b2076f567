import { describe, expect, test } from 'vitest';
import { altered, documentOf, linesOf, placeOf, read } from '../../support/documents.js';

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

test('a Word file that unpacks past its limit is refused', async () => {
  const { problem } = await read('a.docx', await inWordBody(wordParagraph('a'.repeat(9 * 2 ** 20))));
  expect(problem).toBe('it unpacks to more than 8 MB, so split it into smaller files');
});
