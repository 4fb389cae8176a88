// Clients for a Spielwerk daemon. `spielwerk/wasm` has the engine itself.

export { spawn } from './child.js';
export type { CallOptions, Client, Fields, Info, Result } from './client.js';
export { ConnectionError, SpielwerkError } from './errors.js';
export type * from './generated/protocol.js';
export type { Job } from './job.js';
export { connect } from './socket.js';
