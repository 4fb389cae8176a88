// One connection, made of two instances that have a thread each and share no memory.
//
// The *desk* answers the quick commands, also while a job runs. The *runner* runs the jobs. It also gets each command
// that may change the session, in the same order, so that both have the same game and options.

import { JOBS } from '../generated/protocol.js';
import type { Listener, Reply, Transport } from '../transport.js';
import { type Flag, newFlag, raise } from './flag.js';
import { startThread, type Thread } from './thread.js';

/** The quick commands that leave the session as it is. */
const QUERIES = new Set(['hello', 'isready', 'show', 'moves', 'eval', 'import', 'export', 'evo.check', 'evo.odds']);
/** The desk checks these, but has no jobs for them to act on. */
const STEERING = new Set(['stop', 'ponderhit', 'quit']);

/** What matters here of a request. Each must have an id of its own. */
interface Request {
  id: Reply['id'];
  cmd: string;
  target?: Reply['id'];
  seed?: number | null;
  infinite?: boolean;
  ponder?: boolean;
}

/** A job that has not ended. */
interface Ticket {
  id: Reply['id'];
  stop: Flag;
  ponderHit: Flag | undefined;
  isInfinite: boolean;
  isPondering: boolean;
}

export class Pair implements Transport {
  readonly #listener: Listener;
  readonly #desk: Thread;
  readonly #runner: Thread;
  readonly #tickets = new Map<Reply['id'], Ticket>();
  /** The steering commands that the desk has, each with the jobs that were sent before it. */
  readonly #steering: { request: Request; tickets: Ticket[] }[] = [];
  /** The answer to a `quit`, which follows the results of these jobs. */
  #farewell: { line: string; tickets: Ticket[] } | undefined;

  constructor(module: WebAssembly.Module, listener: Listener) {
    const lost = (cause: string): void => listener.lost(cause);
    this.#listener = listener;
    this.#desk = startThread(module, { line: (line) => this.#fromDesk(line), lost });
    this.#runner = startThread(module, { line: (line) => this.#fromRunner(line), lost });
  }

  send(line: string): void {
    const request = JSON.parse(line) as Request;
    const { id, cmd } = request;
    if (JOBS.some((job) => job === cmd)) {
      const [isInfinite, isPondering] = [request.infinite === true, request.ponder === true];
      const [stop, ponderHit] = [newFlag(), isPondering ? newFlag() : undefined];
      this.#tickets.set(id, { id, stop, ponderHit, isInfinite, isPondering });
      return this.#runner.postMessage({ entry: 'request', parcel: line, stop, ponderHit });
    }
    // Both must throw the same dice.
    const parcel = cmd === 'roll' ? JSON.stringify({ ...request, seed: request.seed ?? freshSeed() }) : line;
    this.#desk.postMessage({ entry: 'request', parcel });
    if (STEERING.has(cmd)) this.#steering.push({ request, tickets: [...this.#tickets.values()] });
    else if (!QUERIES.has(cmd)) this.#runner.postMessage({ entry: 'request', parcel, isQuiet: true });
  }

  async close(): Promise<void> {
    this.#tickets.forEach((ticket) => this.#end(ticket));
    await Promise.all([this.#desk.terminate(), this.#runner.terminate()]);
  }

  #fromDesk(line: string): void {
    const [next] = this.#steering;
    const reply = next && (JSON.parse(line) as Reply);
    if (!next || reply?.id !== next.request.id) return this.#listener.line(line);
    this.#steering.shift();
    if (reply.error) return this.#listener.line(line);

    const { id, cmd, target } = next.request;
    const tickets = next.tickets.filter((ticket) => this.#tickets.has(ticket.id));
    if (cmd === 'stop') {
      const stopped = tickets.filter((ticket) => (target ?? ticket.id) === ticket.id);
      stopped.forEach(stop);
      this.#listener.line(JSON.stringify({ id, result: { stopped: stopped.map((ticket) => ticket.id) } }));
    } else if (cmd === 'ponderhit') {
      const oldest = tickets.find((ticket) => ticket.isPondering);
      if (oldest) endPondering(oldest);
      this.#listener.line(line);
    } else {
      tickets.filter((ticket) => ticket.isInfinite || ticket.isPondering).forEach(stop);
      this.#farewell = { line, tickets };
      this.#leaveIfDone();
    }
  }

  #fromRunner(line: string): void {
    const { id, info } = JSON.parse(line) as Reply;
    const ticket = this.#tickets.get(id);
    if (ticket && !info) this.#end(ticket);
    this.#listener.line(line);
    this.#leaveIfDone();
  }

  #end(ticket: Ticket): void {
    stop(ticket);
    endPondering(ticket);
    this.#tickets.delete(ticket.id);
  }

  #leaveIfDone(): void {
    if (!this.#farewell || this.#farewell.tickets.some(({ id }) => this.#tickets.has(id))) return;
    this.#listener.line(this.#farewell.line);
    this.#listener.lost('the engine has quit');
  }
}

function stop(ticket: Ticket): void {
  ticket.isPondering = false;
  raise(ticket.stop);
}

function endPondering(ticket: Ticket): void {
  ticket.isPondering = false;
  if (ticket.ponderHit) raise(ticket.ponderHit);
}

/** Below 2^53. */
const freshSeed = (): number => Number((crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n) >> 11n);
