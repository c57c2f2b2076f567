const OFFICE = 'application/vnd.openxmlformats-officedocument';
const OPENDOCUMENT = 'application/vnd.oasis.opendocument';

const EXTENSIONS = new Map([
  ['application/pdf', 'pdf'],
  ['application/x-pdf', 'pdf'],
  [`${OFFICE}.wordprocessingml.document`, 'docx'],
  [`${OFFICE}.wordprocessingml.template`, 'dotx'],
  [`${OFFICE}.spreadsheetml.sheet`, 'xlsx'],
  [`${OFFICE}.presentationml.presentation`, 'pptx'],
  [`${OFFICE}.presentationml.slideshow`, 'ppsx'],
  ['application/vnd.ms-word.document.macroenabled.12', 'docm'],
  ['application/vnd.ms-excel.sheet.macroenabled.12', 'xlsm'],
  ['application/vnd.ms-excel.sheet.binary.macroenabled.12', 'xlsb'],
  ['application/vnd.ms-powerpoint.presentation.macroenabled.12', 'pptm'],
  ['application/msword', 'doc'],
  ['application/vnd.ms-excel', 'xls'],
  ['application/vnd.ms-powerpoint', 'ppt'],
  ['application/vnd.ms-outlook', 'msg'],
  [`${OPENDOCUMENT}.text`, 'odt'],
  [`${OPENDOCUMENT}.spreadsheet`, 'ods'],
  [`${OPENDOCUMENT}.presentation`, 'odp'],
  ['application/rtf', 'rtf'],
  ['text/rtf', 'rtf'],
  ['application/epub+zip', 'epub'],
  ['text/csv', 'csv'],
  ['application/csv', 'csv'],
  ['text/tab-separated-values', 'tsv'],
  ['application/x-ipynb+json', 'ipynb'],
  ['message/rfc822', 'eml'],
  ['application/mbox', 'mbox'],
]);

/** For a document's `Content-Type`, without the dot. Undefined for pages, feeds, plain text and all else. */
export function extensionOfMediaType(contentType: string): string | undefined {
  return EXTENSIONS.get(contentType.replace(/;.*/s, '').trim().toLowerCase());
}
