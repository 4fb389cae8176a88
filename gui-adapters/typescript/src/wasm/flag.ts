// A flag that a worker can see while it computes, and so takes no messages.
//
// That is shared memory where there is any. Browsers give it only to pages that are served with special headers, which
// most static hosts cannot set. There the flag is an object URL: the worker tries to read it, and revoking it raises it.

import { get } from './files.js';

export type Flag = Int32Array | string;

/** Reading an object URL takes about a millisecond. */
const POLL_MS = 25;

const hasSharedMemory = (): boolean => globalThis.crossOriginIsolated ?? typeof SharedArrayBuffer === 'function';

export const newFlag = (): Flag =>
  hasSharedMemory() ? new Int32Array(new SharedArrayBuffer(4)) : URL.createObjectURL(new Blob());

/** Also frees it. */
export function raise(flag: Flag): void {
  if (typeof flag === 'string') URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

/** Gives a quick function that says whether the flag has been raised. */
export function watch(flag: Flag): () => boolean {
  if (typeof flag !== 'string') return () => Atomics.load(flag, 0) === 1;
  let [isRaised, due] = [false, 0];
  return () => {
    if (!isRaised && performance.now() >= due) {
      isRaised = !isReadable(flag);
      due = performance.now() + POLL_MS;
    }
    return isRaised;
  };
}

/** Where object URLs are forbidden, every job would seem to be stopped. */
export function checkFlags(): void {
  const flag = newFlag();
  const seemsRaised = watch(flag)();
  raise(flag);
  if (seemsRaised) throw new Error('the Content-Security-Policy of the worker must allow `connect-src blob:`');
}

function isReadable(url: string): boolean {
  try {
    get(url);
    return true;
  } catch {
    return false;
  }
}
