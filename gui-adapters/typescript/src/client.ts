/// <reference lib="esnext.disposable" preserve="true" />

import { ConnectionError, SpielwerkError } from './errors.js';
import type { Command, Commands, Greeting, JobCommand } from './generated/protocol.js';
import { type Job, Pending } from './job.js';
import type { Listener, Reply, Transport } from './transport.js';

/** What a command takes. */
export type Fields<C extends Command> = Commands[C]['fields'];
/** What a command gives. */
export type Result<C extends Command> = Commands[C]['result'];
/** What a job reports while it runs. */
export type Info<C extends Command> = Commands[C]['info'];

export interface CallOptions {
  /** Stops a job, which then gives the best so far. If it has been aborted already, nothing is sent. */
  signal?: AbortSignal;
}

/** The fields can be left out if none is required. */
type Arguments<C extends Command> =
  Record<never, never> extends Fields<C>
    ? [fields?: Fields<C>, options?: CallOptions]
    : [fields: Fields<C>, options?: CallOptions];

/** One connection to an engine. It has a current game, and its jobs run one after another. */
export class Client {
  readonly #transport: Transport;
  readonly #pending = new Map<Reply['id'], Pending<object, object>>();
  #greeting: Greeting | undefined;
  #lastId = 0;
  #loss: ConnectionError | undefined;
  #closing: Promise<void> | undefined;

  private constructor(open: (listener: Listener) => Transport) {
    this.#transport = open({ line: (text) => this.#receive(text), lost: (cause) => this.#lose(cause) });
  }

  /** @internal */
  static async greet(open: (listener: Listener) => Transport, token?: string): Promise<Client> {
    const client = new Client(open);
    try {
      client.#greeting = await client.call('hello', { token });
    } catch (error) {
      await client.close();
      throw error;
    }
    return client;
  }

  /** The result of `hello`: the engine's games, bots and limits. */
  get greeting(): Greeting {
    return this.#greeting as Greeting;
  }

  /** Sends a request, and waits for its result. */
  call<C extends Command>(cmd: C, ...[fields, options]: Arguments<C>): Promise<Result<C>> {
    return this.#send(cmd, fields, options).result();
  }

  /** Sends a job, whose progress you can follow and which you can stop. */
  start<C extends JobCommand>(cmd: C, ...[fields, options]: Arguments<C>): Job<Info<C>, Result<C>> {
    return this.#send(cmd, fields, options);
  }

  /** Ends the connection with all its jobs. Requests that have no result yet fail. */
  close(): Promise<void> {
    this.#fail(new ConnectionError('the client was closed'));
    return (this.#closing ??= this.#transport.close());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #send<C extends Command>(cmd: C, fields?: object, { signal }: CallOptions = {}): Job<Info<C>, Result<C>> {
    const id = ++this.#lastId;
    const pending = new Pending<object, object>(() => void this.#send('stop', { target: id }));
    try {
      signal?.throwIfAborted();
      if (this.#loss) throw this.#loss;
      const line = JSON.stringify({ ...fields, id, cmd }, onlyFinite);
      this.#checkLength(line);
      this.#pending.set(id, pending);
      this.#transport.send(line);
    } catch (error) {
      pending.reject(error);
    }
    const stop = (): void => void pending.stop();
    const forget = (): void => signal?.removeEventListener('abort', stop);
    signal?.addEventListener('abort', stop);
    pending.result().then(forget, forget);
    return pending as Job<Info<C>, Result<C>>;
  }

  /** The engine's own refusal of a long line could not say which request it means. */
  #checkLength(line: string): void {
    const limit = this.#greeting?.limits.line_bytes ?? Infinity;
    if (3 * line.length > limit && new TextEncoder().encode(line).length > limit) {
      throw new SpielwerkError({ code: 'too_large', message: `a request may have ${limit} bytes at most` });
    }
  }

  #receive(line: string): void {
    const reply = parse(line);
    if (!reply) return this.#lose(`this is not the Spielwerk protocol: ${line.slice(0, 80)}`);
    const { id, info, result, error } = reply;
    // Some request was not read, or the connection was refused. Not knowing which, we would wait for ever.
    if (id === null && error) return this.#lose(error.message, new SpielwerkError(error));
    const pending = this.#pending.get(id);
    if (info) {
      // One with nothing but the time only shows that the engine is alive.
      if (Object.keys(info).length > 1) pending?.report(info);
      return;
    }
    this.#pending.delete(id);
    if (error) pending?.reject(new SpielwerkError(error));
    else pending?.resolve(result ?? {});
  }

  #lose(message: string, cause?: Error): void {
    this.#fail(new ConnectionError(message, cause && { cause }));
    void this.close();
  }

  #fail(error: ConnectionError): void {
    const loss = (this.#loss ??= error);
    this.#pending.forEach((pending) => pending.reject(loss));
    this.#pending.clear();
  }
}

/** JSON would make a `null` of NaN, and so leave the field out without a word. */
function onlyFinite(field: string, value: unknown): unknown {
  if (typeof value !== 'number' || Number.isFinite(value)) return value;
  throw new SpielwerkError({
    code: 'bad_request',
    message: `\`${field}\` must be a finite number, not ${value}`,
    field,
  });
}

function parse(line: string): Reply | undefined {
  try {
    const reply = JSON.parse(line) as Reply;
    return reply.id !== undefined && (reply.info ?? reply.result ?? reply.error) ? reply : undefined;
  } catch {
    return undefined;
  }
}
