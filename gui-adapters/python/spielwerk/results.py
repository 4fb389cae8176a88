"""The results and `info` objects of the commands, as typed dicts.

Written by write_types.py from the protocol's schema.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypedDict

if TYPE_CHECKING:
    from typing_extensions import TypeAlias


class Analysis(TypedDict, total=False):
    depth: int
    nodes: int
    time: int
    pv: list[str]
    lines: list[Line]
    score: float | None
    mate_plies: int | None
    probabilities: Probabilities | None
    games: int | None
    standard_error: float | None


Board: TypeAlias = "CheckersBoard | DuellBoard | PuffBoard"


class BotInfo(TypedDict, total=False):
    name: str
    games: list[str]
    about: dict[str, str]
    units: dict[str, str]
    options: list[OptionInfo]


class ByColor(TypedDict, total=False):
    white: int
    black: int


CheckersBoard: TypeAlias = "list[list[CheckersSquare]]"

CheckersSquare: TypeAlias = "int"

Color: TypeAlias = Literal["white", "black"]


class Cube(TypedDict, total=False):
    value: int
    owner: Color | None


CubeError: TypeAlias = Literal[
    "missed_double",
    "missed_cash",
    "early_double",
    "too_good",
    "wrong_take",
    "wrong_drop",
    "missed_beaver",
    "wrong_beaver",
]


class CubeErrors(TypedDict, total=False):
    count: int
    cost: float


class CubeTable(TypedDict, total=False):
    no_double: float
    take: float
    drop: float
    normalised: CubeValues
    verdict: str
    standard_errors: CubeValues | None


class CubeValues(TypedDict, total=False):
    no_double: float
    take: float
    drop: float


class Decision(TypedDict, total=False):
    bestmove: str | None
    depth: int
    nodes: int
    time: int
    pv: list[str]
    lines: list[Line]
    score: float | None
    mate_plies: int | None
    probabilities: Probabilities | None
    games: int | None
    standard_error: float | None
    reason: Reason
    ponder: str | None
    threads: int | None
    seed: int | None
    notice: str | None
    cube: CubeTable | None
    manners: SidesManners | None


class DefaultBot(TypedDict, total=False):
    bot: str
    options: dict[str, Any]


DuellBoard: TypeAlias = "list[list[DuellPiece | None]]"


class DuellPiece(TypedDict, total=False):
    color: Color
    king: bool
    top: int
    south: int
    east: int


class Empty(TypedDict, total=False):
    pass


class Encounter(TypedDict, total=False):
    wins: int
    draws: int
    losses: int
    score: float


class Evaluation(TypedDict, total=False):
    score: float
    terms: dict[str, Any]
    notice: str | None


EvoAmount: TypeAlias = "float"


class EvoChecked(TypedDict, total=False):
    rules: EvoCheckedRules
    clubs: list[EvoCheckedClub]
    rounds: int
    report_every: int
    show_lineups: bool
    show_goals: bool
    warnings: list[EvoWarning]
    dat: str | None


class EvoCheckedClub(TypedDict, total=False):
    name: str
    lineup: list[int]


class EvoCheckedRules(TypedDict, total=False):
    wp: int
    keeper_sides: int
    sweeper_sides: int
    wp_per_level: int
    rounding: EvoRounding
    row_ratio: float
    max_back_wp: int


class EvoEvolution(TypedDict, total=False):
    survivors: list[EvoSurvivor]
    history: list[EvoGeneration]
    seed: int
    reason: EvoReason
    time: int


class EvoEvolveProgress(TypedDict, total=False):
    generation: int
    progress: float
    time: int
    leader: EvoSurvivor | None


class EvoFiles(TypedDict, total=False):
    aus: str | None
    tab: str | None
    htm: str | None


class EvoGeneration(TypedDict, total=False):
    generation: int
    leader: EvoSurvivor


class EvoLineupList(TypedDict, total=False):
    count: int
    lineups: list[list[int]]


class EvoMatchOdds(TypedDict, total=False):
    chances: list[int]
    goals: list[float]
    win: float
    draw: float
    loss: float


class EvoMix(TypedDict, total=False):
    mix: list[EvoShare]
    exploitability: float
    reason: EvoReason
    time: int


class EvoProgress(TypedDict, total=False):
    progress: float
    time: int


EvoReason: TypeAlias = Literal["done", "stopped"]


class EvoReplies(TypedDict, total=False):
    lineups: list[EvoReply]
    reason: EvoReason
    time: int


class EvoReply(TypedDict, total=False):
    lineup: list[int]
    points: float


EvoRounding: TypeAlias = Literal["half_up", "down", "up"]


class EvoRow(TypedDict, total=False):
    rank: int
    name: str
    points: list[EvoAmount]
    goals: list[EvoAmount] | None
    lineup: list[int] | None


class EvoShare(TypedDict, total=False):
    lineup: list[int]
    weight: float


class EvoSolveProgress(TypedDict, total=False):
    iteration: int
    time: int
    exploitability: float | None


class EvoStandings(TypedDict, total=False):
    table: list[EvoRow]
    rounds: int
    warnings: list[EvoWarning]
    progress: float
    time: int


class EvoSurvivor(TypedDict, total=False):
    lineup: list[int]
    points: float
    born: int
    parent: list[int] | None


class EvoTable(TypedDict, total=False):
    table: list[EvoRow]
    rounds: int
    warnings: list[EvoWarning]
    reason: EvoReason
    time: int
    seed: int | None
    files: EvoFiles | None


class EvoWarning(TypedDict, total=False):
    message: str
    line: int | None
    field: str | None


class Exported(TypedDict, total=False):
    text: str
    format: str
    dropped: list[str] | None


class GameInfo(TypedDict, total=False):
    name: str
    about: str
    rules: list[OptionInfo]
    formats: list[str]


class GameReview(TypedDict, total=False):
    moves: list[MoveVerdict]
    white: Performance
    black: Performance
    problem: Problem | None
    record: ImportedGame | None


class Greeting(TypedDict, total=False):
    name: str
    version: str
    protocol: int
    games: list[GameInfo]
    bots: list[BotInfo]
    commands: list[str]
    limits: dict[str, int]


Id: TypeAlias = "int | str"


class ImportError(TypedDict, total=False):
    index: int
    line: int
    message: str


class Imported(TypedDict, total=False):
    format: str
    games: list[ImportedGame]
    errors: list[ImportError]
    warnings: list[ImportError] | None


class ImportedGame(TypedDict, total=False):
    game: str
    rules: dict[str, Any]
    position: str
    moves: list[str]
    tags: dict[str, Any]
    outcome: Outcome | None
    comment: str | None
    notes: list[Note] | None


class LegalMove(TypedDict, total=False):
    move: str
    probability: float | None
    position: str | None
    path: list[Square] | None
    captures: list[Square] | None
    top: int | None
    south: int | None
    east: int | None
    steps: list[PuffStep] | None


class Line(TypedDict, total=False):
    move: str
    score: float
    pv: list[str]
    mate_plies: int | None
    probabilities: Probabilities | None
    standard_error: float | None
    games: int | None


class LuckAdjusted(TypedDict, total=False):
    score: float
    score_error: float
    points_per_game: float
    points_error: float


class Manners(TypedDict, total=False):
    offer_draw: bool
    accept_draw: bool
    accept_resignation: int
    resign: int | None


MatchEnd: TypeAlias = Literal["games", "sprt", "repeats", "forfeits", "stopped"]


class MatchScore(TypedDict, total=False):
    length: int
    white: int
    black: int
    crawford: bool


class MatchSummary(TypedDict, total=False):
    games: int
    independent_games: int
    seed: int
    standings: list[Standing]
    crosstable: list[list[Encounter | None]]
    thinking: list[Thinking]
    notices: dict[str, str]
    skipped: dict[str, str]
    time: int
    planned: int | None
    sprt: SprtSummary | None
    reason: MatchEnd | None


Millis: TypeAlias = "float"


class MoveList(TypedDict, total=False):
    game: str
    rules: dict[str, Any]
    position: str
    ply: int
    turn: Turn
    side: Color | None
    cube: Cube | None
    match: MatchScore | None
    outcome: Outcome | None
    moves: list[LegalMove]
    next: list[str] | None
    board: Board | None
    complete: bool | None


class MoveVerdict(TypedDict, total=False):
    game: int
    ply: int
    side: Color
    move: str
    score: float
    mate_plies: int | None
    bestmove: str
    best_score: float
    best_mate_plies: int | None
    pv: list[str]
    loss: float | None
    cost: float
    mark: Literal["", "?!", "?", "??"]
    depth: int
    forced: bool
    probabilities: Probabilities | None
    best_probabilities: Probabilities | None
    throw: str | None
    luck: float | None
    cube: CubeTable | None
    cube_error: CubeError | None
    match_chance: float | None
    best_match_chance: float | None
    match_luck: float | None


class Note(TypedDict, total=False):
    ply: int
    comment: str | None
    mark: Literal["!", "?", "!!", "??", "!?", "?!", None]
    nags: list[int] | None
    clock: Millis | None
    elapsed: Millis | None
    variations: list[Variation] | None


class OptionInfo(TypedDict, total=False):
    name: str
    type: OptionType
    default: Any
    about: str
    min: float | None
    max: float | None
    choices: list[str] | None
    games: list[str] | None


OptionType: TypeAlias = Literal["boolean", "integer", "number", "choice", "text", "object"]


class Outcome(TypedDict, total=False):
    winner: Color | None
    points: int
    reason: str


class Performance(TypedDict, total=False):
    name: str
    decisions: int
    cost: float
    inaccuracies: int
    mistakes: int
    blunders: int
    points: int
    rating: float | None
    grade: str | None
    plays: int | None
    play_cost: float | None
    cube_cost: float | None
    cube_errors: dict[str, CubeErrors] | None
    luck: float | None
    adjusted_points: float | None
    match_cost: float | None
    match_luck: float | None
    match_result: float | None
    match_adjusted: float | None


class PerftCount(TypedDict, total=False):
    nodes: int
    time: int
    reason: Reason
    divide: dict[str, Any] | None


class PerftProgress(TypedDict, total=False):
    nodes: int
    time: int
    progress: float


class Probabilities(TypedDict, total=False):
    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float


class Problem(TypedDict, total=False):
    side: Color | None
    bestmove: str | None
    score: float
    pv: list[str]
    lines: list[Line]
    depth: int
    mate_plies: int | None
    cube: CubeTable | None


class PuffBoard(TypedDict, total=False):
    points: list[int]
    bar: ByColor
    off: ByColor
    pips: ByColor
    dice: list[int]
    part: int


PuffStep = TypedDict("PuffStep", {"from": "int", "to": "int", "die": "int", "hit": "bool"}, total=False)

Reason: TypeAlias = Literal["depth", "nodes", "time", "stopped", "proven", "only_move", "book", "no_decision"]


class Review(TypedDict, total=False):
    games: list[GameReview]
    players: list[Performance]
    reason: Reason
    time: int
    threads: int
    notice: str | None


class ReviewProgress(TypedDict, total=False):
    done: int
    total: int
    time: int
    verdict: MoveVerdict | None


class Rolled(TypedDict, total=False):
    game: str
    rules: dict[str, Any]
    position: str
    ply: int
    turn: Turn
    side: Color | None
    cube: Cube | None
    match: MatchScore | None
    outcome: Outcome | None
    move: str
    seed: int


class Shown(TypedDict, total=False):
    game: str
    rules: dict[str, Any]
    position: str
    ply: int
    turn: Turn
    side: Color | None
    cube: Cube | None
    match: MatchScore | None
    outcome: Outcome | None
    start: str
    history: list[str]
    board: Board
    text: str
    svg: str | None
    ids: dict[str, str] | None


class SidesManners(TypedDict, total=False):
    white: Manners
    black: Manners


class SprtSummary(TypedDict, total=False):
    verdict: Verdict
    llr: float
    lower: float
    upper: float
    pentanomial: list[int]
    llr_without_forfeits: float | None


Square: TypeAlias = "int | str"


class Standing(TypedDict, total=False):
    name: str
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    forfeit_reasons: dict[str, int]
    score: float
    points_per_game: float
    points_error: float
    elo: float
    elo_error: float
    normalized_elo: float
    normalized_elo_error: float
    los: float
    pentanomial: list[int]
    luck_adjusted: LuckAdjusted | None


class State(TypedDict, total=False):
    game: str
    rules: dict[str, Any]
    position: str
    ply: int
    turn: Turn
    side: Color | None
    cube: Cube | None
    match: MatchScore | None
    outcome: Outcome | None


class Stopped(TypedDict, total=False):
    stopped: list[Id | None]


class Thinking(TypedDict, total=False):
    name: str
    moves: int
    mean_time: float
    longest_time: float
    overruns: int
    mean_depth: float | None
    nodes_per_second: int | None
    cpu_time: float | None
    peak_memory: int | None


Turn: TypeAlias = Literal["white", "black", "chance", "over"]


class Variation(TypedDict, total=False):
    moves: list[str]
    comment: str | None
    notes: list[Note] | None


Verdict: TypeAlias = Literal["pass", "fail", "undecided"]
