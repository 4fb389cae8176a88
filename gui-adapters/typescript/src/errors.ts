import type { ErrorCode, Failure } from './generated/protocol.js';

/** The engine has refused a request. Nothing has changed, and the client goes on. */
export class SpielwerkError extends Error {
  override readonly name = 'SpielwerkError';
  readonly code: ErrorCode;
  /** The path of the field at fault, such as `moves[2]`. */
  readonly field: string | undefined;
  /** The line of a file, counted from 1. */
  readonly line: number | undefined;
  /** For an illegal move the legal ones, and for an ambiguous one those that fit. */
  readonly legal: string[] | undefined;

  constructor({ code, message, field, line, legal }: Failure) {
    super(message);
    this.code = code;
    this.field = field ?? undefined;
    this.line = line ?? undefined;
    this.legal = legal ?? undefined;
  }
}

/** The engine cannot be reached, has ended or was closed. This client answers no more requests. */
export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
