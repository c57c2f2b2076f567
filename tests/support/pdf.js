/** Objects 1 to 3 are the catalog, the page tree and the font. Each page then has two: itself, and its contents. */
const pageObjectNumber = (pageIndex) => 4 + 2 * pageIndex;

function pageObjects(page, pageIndex) {
  const contents = `/Contents ${pageObjectNumber(pageIndex) + 1} 0 R`;
  const lines = page.split('\n').map((line) => `(${line}) Tj`);
  const stream = `BT /F1 12 Tf 72 720 Td ${lines.join(' 0 -14 Td ')} ET`;
  return [
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >> ${contents} >>`,
    `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
  ];
}

/** A PDF with one text for each page, in which `\n` starts a line. */
export function pdfOf(...pages) {
  const pageReferences = pages.map((_, index) => `${pageObjectNumber(index)} 0 R`);
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pageReferences.join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    ...pages.flatMap(pageObjects),
  ];
  let body = '%PDF-1.4\n';
  let offsets = '0000000000 65535 f \n';
  for (const [index, object] of objects.entries()) {
    offsets += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const size = objects.length + 1;
  const trailer = `trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
  return Buffer.from(`${body}xref\n0 ${size}\n${offsets}${trailer}`);
}
