// The JSON that library.rs and film.rs write.

export interface Catalogue {
  stamp: string;
  bots: string[];
  players: [bot: number, version: number | null][];
  shelves: Record<string, number>;
}

/** A line of a list. White and Black are players, the points are White's, and the last two come with a forfeit. */
export type Row = [
  number: number,
  white: number,
  black: number,
  points: number,
  plies: number,
  reason: string,
  detail?: string,
  position?: string,
];

export type Film = [row: Row, began: string | null, take: Take];

/** The shapes and sprites are so many of those that the page's earlier films have, and then these. */
export interface Take {
  size: [width: number, height: number];
  shapes: [kept: number, added: string[]];
  sprites: [kept: number, added: Sprite[]];
  games: Scene[];
}

export type Sprite = [shape: number, x: number, y: number];

/** One game. A match to some points has several. */
export interface Scene {
  start: number[];
  plies: Ply[];
  opening: number | null;
  points: number;
  reason: string;
  end: string;
}

/** The mover is 0 for White, 1 for Black and 2 for chance. The time is in milliseconds, and the score the mover's. */
export type Ply = [
  move: string,
  mover: number,
  toggled: number[],
  time?: number,
  depth?: number,
  nodes?: number,
  score?: number | null,
];

/** A film with all the shapes and sprites that it needs. */
export interface Contest {
  row: Row;
  began: string | null;
  size: [width: number, height: number];
  shapes: string[];
  sprites: Sprite[];
  games: Scene[];
}
