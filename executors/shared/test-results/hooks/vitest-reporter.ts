/** Vitest loads a reporter from a file of its own. */
import { VITEST_REPORTER } from './protocol.ts';

export default Reflect.get(globalThis, VITEST_REPORTER);
