// The host of one instance of the module. Its other side is `engine/src`.

import { load } from './files.js';
import { type Flag, watch } from './flag.js';

const DOZE_MS = 5;

/** One call of an export. */
export interface Call {
  entry: 'request' | 'read_settings' | 'write_settings';
  parcel: string | Uint8Array;
  /** Whether nobody wants the replies. */
  isQuiet?: boolean;
  /** For a job. */
  stop?: Flag;
  ponderHit?: Flag;
}

type Exports = Record<Call['entry'], (length: number) => void> & { memory: WebAssembly.Memory; start(): void };

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
/** Something to sleep on. Even a page that may not share memory may have some. */
const pillow = new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer);

export class Instance {
  readonly #exports: Exports;
  #parcel: Uint8Array = new Uint8Array();
  #isQuiet = false;
  #isStopped = (): boolean => false;
  #isPonderHit = (): boolean => false;

  constructor(module: WebAssembly.Module, reply: (line: string) => void) {
    const text = (start: number, length: number): string => decoder.decode(this.#bytes(start, length));
    const spielwerk = {
      now: () => performance.now(),
      is_stopped: () => this.#isStopped(),
      is_ponder_hit: () => this.#isPonderHit(),
      doze: () => void Atomics.wait(pillow, 0, 0, DOZE_MS),
      random: (start: number, length: number) => void crypto.getRandomValues(this.#bytes(start, length)),
      load: (start: number, length: number) => (this.#parcel = load(text(start, length))).length,
      copy_parcel: (start: number) => this.#bytes(start, this.#parcel.length).set(this.#parcel),
      reply: (start: number, length: number) => void (this.#isQuiet || reply(text(start, length).trimEnd())),
      fail(start: number, length: number) {
        throw new Error(`a fault of ours, please report it: ${text(start, length)}`);
      },
    };
    this.#exports = new WebAssembly.Instance(module, { spielwerk }).exports as unknown as Exports;
    this.#exports.start();
  }

  /** Returns when the last reply has been given. After an exception, the instance must not be used again. */
  call({ entry, parcel, isQuiet = false, stop, ponderHit }: Call): void {
    this.#parcel = typeof parcel === 'string' ? encoder.encode(parcel) : parcel;
    this.#isQuiet = isQuiet;
    this.#isStopped = stop ? watch(stop) : () => false;
    this.#isPonderHit = ponderHit ? watch(ponderHit) : () => false;
    this.#exports[entry](this.#parcel.length);
  }

  /** An address above 2 GiB arrives as a negative number. */
  #bytes(start: number, length: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#exports.memory.buffer, start >>> 0, length);
  }
}
