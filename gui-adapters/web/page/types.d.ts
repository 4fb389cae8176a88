// The protocol's messages, as far as the page reads them, and what the page's parts hand to each other.

type Color = 'white' | 'black';
type Settings = Record<string, unknown>;
type Point = [x: number, y: number];
type Child = Node | string | number | false | null | undefined | Child[];

interface OptionInfo {
  name: string;
  type: string;
  about: string;
  default?: unknown;
  min?: number;
  max?: number;
  choices?: string[];
  games?: string[];
}
interface GameInfo {
  name: string;
  about: string;
  rules: OptionInfo[];
  formats: string[];
}
interface BotInfo {
  name: string;
  games: string[];
  about: Record<string, string>;
  units: Record<string, string>;
  options: OptionInfo[];
}
interface Greeting {
  games: GameInfo[];
  bots: BotInfo[];
}

interface Outcome {
  winner: Color | null;
  points: number;
  reason: string;
}
interface State {
  rules: Settings;
  position: string;
  turn: Color | 'chance' | 'over';
  side: Color | null;
  cube?: { value: number; owner: Color | null };
  match?: { length: number; white: number; black: number; crawford: boolean };
  outcome?: Outcome;
}
interface Shown extends State {
  start: string;
  history: string[];
  board: unknown;
  ids?: Record<string, string>;
}
interface MoveList extends State {
  moves: { move: string; top?: number }[];
  next?: string[];
  board?: unknown;
  complete?: boolean;
}
interface Line {
  move: string;
  score: number;
  pv: string[];
  mate_plies?: number;
  probabilities?: { win: number };
}
interface Analysis {
  depth?: number;
  nodes?: number;
  lines?: Line[];
  bestmove?: string | null;
}
interface GameRecord {
  rules: Settings;
  position: string;
  moves: string[];
  outcome: Outcome | null;
  tags: Settings;
}
interface SettingsFile {
  game: string | null;
  bot: string | null;
  values: Settings;
}

interface Club {
  name: string;
  lineup: number[];
}
interface Warning {
  message: string;
  line?: number;
  field?: string;
}
interface Tournament {
  rules: Settings;
  clubs: Club[];
  rounds: number;
  report_every: number;
  show_lineups: boolean;
  show_goals: boolean;
}
interface Standing {
  rank: number;
  name: string;
  points: number[];
  goals?: number[];
  lineup?: number[];
}
interface Standings {
  table?: Standing[];
  rounds?: number;
  seed?: number;
  files?: Record<string, string>;
}
interface Rated {
  lineup: number[];
  points: number;
  born?: number;
}
interface Generation {
  generation: number;
  leader: Rated;
}

interface Results {
  hello: Greeting;
  position: State;
  newgame: State;
  play: State;
  end: State & { outcome: Outcome };
  roll: { move: string };
  show: Shown;
  moves: MoveList;
  eval: { score: number; terms: Settings };
  go: Analysis;
  import: { games: (GameRecord & { game: string })[]; errors: { index: number; line: number; message: string }[] };
  export: { text: string };
  'evo.check': Tournament & { warnings: Warning[] };
  'evo.run': Standings & { reason: string };
  'evo.best': { lineups: Rated[]; reason: string };
  'evo.evolve': { survivors: Rated[]; history: Generation[]; seed: number; reason: string };
}
/** What any job's `info` may hold. */
type Progress = Analysis & Standings & Partial<Generation> & { progress?: number };

interface Profile {
  bot: string;
  options: Settings;
  movetime: number;
}
type Level = 'easy' | 'medium' | 'hard' | 'loaded';
/** What the browser keeps of one game. */
interface Saved {
  record: GameRecord;
  /** `human`, `bot:NAME` or `profile:INDEX`. */
  players: Record<Color, string>;
  level: Level;
  starter: Color | '';
  /** For the next new game. */
  rules: Settings;
  profiles: Profile[];
  /** Throws that were taken back, and come again. */
  kept: { side: Color | null; move: string }[];
  bottom: Color;
  keepDice: boolean;
  autoEnter: boolean;
  analysing: boolean;
  analyst: string;
}

/** A move, or a part of one, that leads from one spot of the board to another. */
interface Step {
  text: string;
  from: string;
  to: string;
  path: string[];
  top?: number;
}
interface Scene {
  board: unknown;
  state: State;
  bottom: Color;
  /** The steps of the piece in hand. */
  steps: Step[];
}
interface Drawing {
  size: Point;
  /** Holds elements with `data-spot`, which take input. */
  ground: Child;
  /** Holds elements with `data-piece`, which are dragged and animated. */
  pieces: Child;
  above?: Child;
  locate(spot: string): Point;
}
/** How a game is drawn and written. It knows no rules. */
interface Board {
  draw(scene: Scene): Drawing;
  /** The spots that each piece of a move passes. */
  paths(move: string, side: Color | null): string[][];
  /** The text of a move so far; without it, a move is one step. */
  join?(steps: string[]): string;
  /** The text of a step that may stand for several. */
  shortcut?(from: string, to: string, side: Color | null): string | null;
  brushes: string[];
  /** Changes `board`. A null brush removes. */
  paint(board: unknown, spot: string, color: Color, brush: string | null): void;
  clear(board: unknown): void;
  /** A side's part of the position text. */
  list(board: unknown, color: Color): string[];
}
interface Die {
  color: Color;
  king: boolean;
  top: number;
  south: number;
  east?: number;
}
interface PuffBoard {
  points: number[];
  bar: Record<Color, number>;
  off: Record<Color, number>;
  pips: Record<Color, number>;
  dice: number[];
  part: number;
}

interface View {
  element: HTMLElement;
  resume(): void;
  leave(): void;
  /** A file has been dropped. */
  open?(file: File): unknown;
  /** Another tab has changed what this view stores. A view that cannot follow gives way. */
  follow?(): unknown;
}
