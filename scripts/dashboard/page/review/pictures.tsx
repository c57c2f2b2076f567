/** A changed picture, before and after. */

import type { TargetedEvent, VNode } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { FileDiff } from '../../../../schemas/review.ts';
import { describeSize } from '../../../../schemas/wording.ts';
import { type ApiError, asApiError } from '../shared/api.ts';
import { dottedList } from '../shared/format.ts';
import { Problem } from '../shared/parts.tsx';
import { fetchBlob, SourceContext } from './blobs.ts';

function Picture({ label, blob, path }: { label: string; blob: string; path: string }): VNode {
  const source = useContext(SourceContext);
  const [file, setFile] = useState<{ url: string; bytes: number }>();
  const [dimensions, setDimensions] = useState('');
  const [isBroken, setIsBroken] = useState(false);
  const [error, setError] = useState<ApiError>();
  useEffect(() => {
    const reading = fetchBlob(source, blob).then((content) => ({
      url: URL.createObjectURL(content),
      bytes: content.size,
    }));
    reading.then(setFile, (thrown) => setError(asApiError(thrown)));
    return () =>
      void reading.then(
        ({ url }) => URL.revokeObjectURL(url),
        () => {},
      );
  }, [source, blob]);
  const measure = ({ currentTarget }: TargetedEvent<HTMLImageElement>): void =>
    setDimensions(`${currentTarget.naturalWidth} × ${currentTarget.naturalHeight} px`);
  return (
    <figure>
      <figcaption class="quiet">{dottedList(label, dimensions, file && describeSize(file.bytes))}</figcaption>
      {file && !isBroken && (
        <img src={file.url} alt={`${label}: ${path}`} onLoad={measure} onError={() => setIsBroken(true)} />
      )}
      {isBroken && <p class="warning">It is named as a picture, but the browser cannot draw it.</p>}
      <Problem error={error} />
    </figure>
  );
}

export const Pictures = ({ diff: { path, old_path, old_blob, new_blob } }: { diff: FileDiff }): VNode => (
  <div class="review-pictures">
    {old_blob && <Picture key={old_blob} label="Before" blob={old_blob} path={old_path ?? path} />}
    {new_blob && <Picture key={new_blob} label="After" blob={new_blob} path={path} />}
  </div>
);
