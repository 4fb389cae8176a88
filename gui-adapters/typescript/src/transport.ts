import type { Failure } from './generated/protocol.js';

/** A line from the engine. */
export interface Reply {
  id: number | string | null;
  info?: object;
  result?: object;
  error?: Failure;
}

/** Hears what comes back through a transport. */
export interface Listener {
  line(text: string): void;
  /** The engine is gone. A transport may say so more than once. */
  lost(cause: string): void;
}

/** Carries the protocol's lines, without their line ends, to an engine. */
export interface Transport {
  send(line: string): void;
  /** Ends the connection with all its jobs. */
  close(): Promise<void>;
}
