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
  limits: { line_bytes: number };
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
  probabilities?: Chances;
  standard_error?: number;
}
interface Chances {
  win: number;
  win_gammon: number;
  win_backgammon: number;
  lose_gammon: number;
  lose_backgammon: number;
}
interface Analysis {
  depth?: number;
  nodes?: number;
  lines?: Line[];
  bestmove?: string | null;
  pv?: string[];
  games?: number;
}
interface Remarks {
  comment?: string;
  mark?: string;
  nags?: number[];
  clock?: number;
  elapsed?: number;
}
interface Note extends Remarks {
  ply: number;
  variations?: Variation[];
}
interface Variation {
  moves: string[];
  comment?: string;
  notes?: Note[];
}
interface Game extends Variation {
  game: string;
  rules: Settings;
  position: string;
  outcome: Outcome | null;
  tags: Record<string, string>;
  /** Side lines that go on from the last move. Only the page knows this field. */
  sequels?: Variation[];
}
interface Cube {
  no_double: number;
  take: number;
  drop: number;
  verdict?: string;
}
interface Verdict {
  game: number;
  ply: number;
  side: Color;
  move: string;
  score: number;
  mate_plies: number | null;
  bestmove: string;
  best_score: number;
  best_mate_plies: number | null;
  pv: string[];
  cost: number;
  mark: string;
  forced: boolean;
  probabilities?: Chances;
  best_probabilities?: Chances;
  throw?: string;
  luck?: number;
  cube?: Cube;
  cube_error?: string;
  match_chance?: number;
}
interface Rating {
  name: string;
  rating?: number;
  grade?: string;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  play_cost?: number;
  cube_cost?: number;
  luck?: number;
}
interface GameReview extends Record<Color, Rating> {
  moves: Verdict[];
  problem?: { cube?: Cube };
}
interface Fault {
  line: number;
  message: string;
}
interface SettingsFile {
  game: string | null;
  bot: string | null;
  movetime?: number | null;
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
  analyse: { games: GameReview[]; players: Rating[]; reason: string; notice?: string };
  import: { format: string; games: Game[]; errors: Fault[]; warnings?: Fault[] };
  export: { text: string; dropped?: string[] };
  'evo.check': Tournament & { warnings: Warning[]; dat?: string };
  'evo.run': Standings & { reason: string };
  'evo.best': { lineups: Rated[]; reason: string };
  'evo.evolve': { survivors: Rated[]; history: Generation[]; seed: number; reason: string };
}
/** What any job's `info` may hold. */
type Progress = Analysis &
  Standings &
  Partial<Generation> & { progress?: number; done?: number; total?: number; verdict?: Verdict };

interface Profile {
  bot: string;
  options: Settings;
  movetime: number;
}
type Level = 'easy' | 'medium' | 'hard' | 'loaded';
/** What a person has chosen for one kind of game. */
interface Preferences {
  /** The id of the record that was open last. */
  current: string;
  /** `human`, `bot:NAME` or `profile:INDEX`. */
  players: Record<Color, string>;
  /** What the people at the board are called: the first, and the second if two play. */
  names: string[];
  level: Level;
  starter: Color | '';
  rules: Settings;
  profiles: Profile[];
  keepDice: boolean;
  autoEnter: boolean;
  analysing: boolean;
  analyst: string;
}

interface Stored {
  id: string;
  /** When it was last changed, in milliseconds since 1970. */
  changed: number;
  /** The file or the game that it comes from. */
  source?: string;
  /** The page made it and nobody has touched it, so the library does not list it. */
  untouched?: boolean;
}
/** A game or a match. */
interface GameRecord extends Stored {
  game: string;
  games: Game[];
  mode: 'play' | 'review';
  /** Absent unless the record is played on this page. */
  play?: {
    /** A bot, or null for a person. */
    seats: Record<Color, Profile | null>;
    level: Level;
    paused: boolean;
    /** Throws that were taken back, and come again. */
    kept: { side: Color | null; move: string }[];
  };
  cursor: { game: number; moves: string[] };
  bottom: Color;
  review?: Review;
  /** The games' tags before each change of the details. */
  earlierTags?: Record<string, string>[][];
}
interface Review {
  /** Each game's main line as it was analysed. */
  moves: string[][];
  verdicts: Verdict[];
  running: boolean;
  games?: Record<Color, Rating>[];
  players?: Rating[];
  notice?: string;
}
type EvoCommand = 'evo.run' | 'evo.best' | 'evo.evolve';
interface EvoJob {
  /** The tournament as it was when the job began. */
  tournament: Tournament;
  fields: Settings & { generations?: number; title?: string };
  /** Absent while the job runs. */
  result?: Results[EvoCommand];
}
interface EvoRecord extends Stored {
  game: 'evo';
  name: string;
  /** A file's bytes until the first edit, so that warnings can name its lines. */
  file: string;
  tournament: Tournament;
  /** The oldest first. */
  jobs: Record<EvoCommand, EvoJob[]>;
}
type AnyRecord = GameRecord | EvoRecord;
/** A record's row in the library. */
interface Entry extends Stored {
  game: string;
  title: string;
  event: string;
  date: string;
  result: string;
  length: string;
  binned?: boolean;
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

/** What the panel beside the board says of a position, and offers in it. */
interface Status {
  headline: string;
  detail?: string;
  choices?: Child;
  /** The headline's class. */
  tone?: string;
}

interface View {
  element: HTMLElement;
  resume(): void;
  leave(): void;
}

/** What the page uses of a WebSocket. */
type Socket = Pick<WebSocket, 'readyState' | 'onopen' | 'onmessage' | 'onclose' | 'close'> & {
  send(line: string): void;
};
