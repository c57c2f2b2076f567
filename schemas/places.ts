/** Says where a citation's quote is, in words. Research and the dashboard both use it. */
import type { Citation } from './index.ts';

/** Where a person would look for something in a source. */
export type Place = Omit<Citation, 'source' | 'quote' | 'total'>;

/** Empty for a place that has nothing but a line. In an attachment, the line is given too. */
export function describePlace({ attachment, page, sheet, row, slide, cell, section, paragraph, line }: Place): string {
  const parts = [
    attachment && `attachment ${attachment}`,
    page && `page ${page}`,
    sheet && `sheet ${sheet}`,
    row && `row ${row}`,
    slide && `slide ${slide}`,
    cell && `cell ${cell}`,
    section && `under “${section}”`,
    paragraph && `paragraph ${paragraph}`,
    attachment && !row && line && `line ${line}`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** As "notes.md:12" or "costs.xlsx, sheet March, row 4". */
export function describeCitation({ source, ...place }: Place & Pick<Citation, 'source'>): string {
  const isByLine = place.line && !place.row && !place.attachment;
  return [isByLine ? `${source}:${place.line}` : source, describePlace(place)].filter(Boolean).join(', ');
}
