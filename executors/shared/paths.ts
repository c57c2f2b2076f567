/** Whether `path` is `folder` itself or lies below it. It compares the text alone, so resolve any links first. */
export function isInside(path: string, folder: string): boolean {
  const prefix = folder.endsWith('/') ? folder : `${folder}/`;
  return path === folder || path.startsWith(prefix);
}
