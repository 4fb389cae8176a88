/** The most unread infos that a job keeps. */
const MAX_UNREAD = 1000;

/** A running or waiting job. Iterate over it for its progress; leaving the loop early stops it. */
export interface Job<Info, Result> extends AsyncIterable<Info> {
  /** Waits for the job to end. */
  result(): Promise<Result>;
  /** Ends the job, and gives the best so far. A waiting job gives that only after the jobs before it have ended. */
  stop(): Promise<Result>;
}

/** A request that has been sent, and the replies that it has had. */
export class Pending<Info, Result> implements Job<Info, Result> {
  readonly #sendStop: () => void;
  readonly #result: Promise<Result>;
  readonly #unread: Info[] = [];
  readonly #readers: (() => void)[] = [];
  #hasEnded = false;
  resolve!: (result: Result) => void;
  reject!: (error: unknown) => void;

  constructor(sendStop: () => void) {
    this.#sendStop = sendStop;
    this.#result = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
    const end = (): void => {
      this.#hasEnded = true;
      this.#wake();
    };
    this.#result.then(end, end);
  }

  report(info: Info): void {
    if (this.#unread.push(info) > MAX_UNREAD) this.#unread.shift();
    this.#wake();
  }

  result(): Promise<Result> {
    return this.#result;
  }

  stop(): Promise<Result> {
    if (!this.#hasEnded) this.#sendStop();
    return this.#result;
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Info> {
    try {
      while (this.#unread.length > 0 || !this.#hasEnded) {
        const info = this.#unread.shift();
        if (info) yield info;
        else await new Promise<void>((wake) => this.#readers.push(wake));
      }
      // A failed job fails the loop.
      await this.#result;
    } finally {
      void this.stop();
    }
  }

  #wake(): void {
    this.#readers.splice(0).forEach((wake) => wake());
  }
}
