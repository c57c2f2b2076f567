/** Tells a project's tests and their data from its other files, by the names that most projects give them. */

const TEST_FILE =
  /(^|\/)(tests?|specs?|__tests__|__snapshots__|testdata|fixtures?|golden|e2e|t)\/|(^|\/)(tests?|spec|expected)([._-][^/]*)?$|[._-](tests?|spec|expected)\.\w+$|Tests?\.\w+$|\.(snap|golden|expected|bats)$/;

export const isNamedLikeTest = (path: string): boolean => TEST_FILE.test(path);
