import { expect, test } from 'vitest';
import { documentOf, linesOf, placeOf, sampleBytes } from '../../support/documents.js';
import { pdfOf } from '../../support/pdf.js';

/** Each attachment is its name, media type and content. */
function emailOf(subject, ...attachments) {
  const parts = attachments.map(([name, type, content]) => {
    const headers = `Content-Type: ${type}; name="${name}"\nContent-Disposition: attachment\nContent-Transfer-Encoding: base64`;
    return `--part\n${headers}\n\n${Buffer.from(content).toString('base64')}\n`;
  });
  return `Subject: ${subject}\nContent-Type: multipart/mixed; boundary=part\n\n${parts.join('')}--part--\n`;
}

test('an email has its headers, its body and its attachments, and names the one that cannot be read', async () => {
  const document = await documentOf('lease.eml');
  expect(linesOf(document)).toEqual(
    expect.arrayContaining([
      'From: Zoë Keller <zoe@example.com>',
      'Date: Tue, 05 Mar 2024 09:30:00 +0100',
      'The landlord has agreed that the deposit for the new office will be returned within 30 days.',
    ]),
  );
  expect(placeOf(document, 'deposit')).toBe('under “Büro lease”, paragraph 2');
  expect(placeOf(document, '€40.00')).toBe('attachment costs.xlsx, sheet Costs, row 5');
  expect(placeOf(document, 'door code')).toBe('attachment keys.txt, line 2');
  expect(document.tables()[0].rows[0].place).toEqual({ attachment: 'costs.xlsx', sheet: 'Costs', row: 4 });
  expect(document.omissions).toEqual([
    expect.stringMatching(/^Attachment terms.rtf cannot be read: it is in Rich Text/),
  ]);
});

test.each([
  ['a byte-order mark', (text) => `\ufeff${text}`],
  ['carriage returns', (text) => text.replaceAll('\n', '\r')],
])('an email that was saved with %s reads the same', async (_, save) => {
  const { text } = await documentOf('lease.eml');
  expect((await documentOf('a.eml', save(String(sampleBytes('lease.eml'))))).text).toBe(text);
});

test('an HTML body is read as it is shown', async () => {
  const document = await documentOf(
    'a.eml',
    'From: a@example.com\nContent-Type: text/html\n\n<p>Pay <b>now</b></p><p hidden>Unseen</p>',
  );
  expect(linesOf(document)).toEqual(['From: a@example.com', 'Pay now']);
});

test('forwarded emails are read to a depth of three', async () => {
  const forwarded = (email) => emailOf('Fwd', ['fwd.eml', 'message/rfc822', email]);
  const original = emailOf('Terms', ['a.pdf', 'application/pdf', pdfOf('Rent is due.', '')]);
  const document = await documentOf('a.eml', forwarded(forwarded(original)));
  expect(placeOf(document, 'Rent')).toBe('attachment fwd.eml/fwd.eml/a.pdf, page 1');
  expect(document.omissions).toEqual([expect.stringMatching(/attachment a.pdf: Page 2 has no text/)]);
  const deeper = await documentOf('a.eml', forwarded(forwarded(forwarded(original))));
  expect(deeper.text).not.toContain('Rent');
  expect(deeper.omissions).toEqual([expect.stringContaining('a.pdf cannot be read: it is inside more than 3 emails')]);
});

test('a mailbox gives each message under its subject, and names a damaged one', async () => {
  const messages = ['Subject: One\n\n>From now on, pay.\n', 'Broken: yes\n', 'Subject: Two\n\nThanks.\n'];
  const document = await documentOf(
    'a.mbox',
    messages.map((each) => `From a@example.com Tue Mar  5 09:30:00 2024\n${each}\n`).join(''),
  );
  expect(linesOf(document)).toContain('From now on, pay.');
  expect(placeOf(document, 'Thanks')).toBe('under “Two”, paragraph 1');
  expect(document.omissions).toEqual(['Message 2 is damaged.']);
});

test('an attachment is read in its declared charset, unless it is not text', async () => {
  const japan = Buffer.from([0x93, 0xfa, 0x96, 0x7b]);
  const type = 'text/plain; charset=shift_jis';
  const email = emailOf(
    'Files',
    ['a.txt', type, japan],
    ['b.csv', type, japan],
    ['c.xlsx', type, sampleBytes('costs.xlsx')],
  );
  const document = await documentOf('a.eml', email);
  expect(linesOf(document).filter((line) => line === '日本')).toHaveLength(2);
  expect(document.text).toContain('Zürich');
});

test('a table in the body can be computed over', async () => {
  const table = '<table><tr><th>Item</th><th>Cost</th></tr><tr><td>Tea</td><td>12</td></tr></table>';
  const document = await documentOf('a.eml', `Subject: Invoice\nContent-Type: text/html\n\n${table}`);
  expect(document.tables()).toEqual([
    { name: 'Table 1', header: ['Item', 'Cost'], rows: [{ place: { section: 'Invoice' }, cells: ['Tea', 12] }] },
  ]);
});

test('tables of one name are told apart', async () => {
  const attachments = ['a.csv', 'a.csv', 'a.csv (2)'].map((name) => [name, 'text/csv', 'Item,Cost\nTea,2']);
  const names = (await documentOf('a.eml', emailOf('Costs', ...attachments))).tables().map(({ name }) => name);
  expect(names.slice(0, 2)).toEqual(['a.csv', 'a.csv (2)']);
  expect(new Set(names).size).toBe(3);
});
