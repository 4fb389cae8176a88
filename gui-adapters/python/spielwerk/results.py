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


class BotInfo(TypedDict, total=False):
    name: str
    games: list[str]
    about: dict[str, str]
    units: dict[str, str]
    options: list[OptionInfo]


Color: TypeAlias = Literal["white", "black"]


class Cube(TypedDict, total=False):
    value: int
    owner: Color | None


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
    reason: Reason
    ponder: str | None
    threads: int | None
    seed: int | None
    notice: str | None


class DefaultBot(TypedDict, total=False):
    bot: str
    options: dict[str, Any]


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


EvoAmount: TypeAlias = "float"


class EvoChecked(TypedDict, total=False):
    rules: EvoCheckedRules
    clubs: list[EvoCheckedClub]
    rounds: int
    report_every: int
    show_lineups: bool
    show_goals: bool
    warnings: list[EvoWarning]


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


class GameInfo(TypedDict, total=False):
    name: str
    about: str
    rules: list[OptionInfo]
    formats: list[str]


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


class ImportedGame(TypedDict, total=False):
    game: str
    rules: dict[str, Any]
    position: str
    moves: list[str]
    tags: dict[str, Any]
    outcome: Outcome | None


LegalMove: TypeAlias = "dict[str, Any]"


class Line(TypedDict, total=False):
    move: str
    score: float
    pv: list[str]
    mate_plies: int | None
    probabilities: Probabilities | None
    standard_error: float | None


MatchEnd: TypeAlias = Literal["games", "sprt", "stopped"]


class MatchScore(TypedDict, total=False):
    length: int
    white: int
    black: int
    crawford: bool


class MatchSummary(TypedDict, total=False):
    games: int
    seed: int
    standings: list[Standing]
    crosstable: list[list[Encounter | None]]
    skipped: dict[str, str]
    time: int
    planned: int | None
    sprt: SprtSummary | None
    reason: MatchEnd | None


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
    board: Any
    complete: bool | None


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


Reason: TypeAlias = Literal["depth", "nodes", "time", "stopped", "proven", "only_move", "no_decision"]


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
    board: Any
    text: str
    svg: str | None
    ids: dict[str, str] | None


class SprtSummary(TypedDict, total=False):
    verdict: Verdict
    llr: float
    lower: float
    upper: float
    pentanomial: list[int]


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


Turn: TypeAlias = Literal["white", "black", "chance", "over"]

Verdict: TypeAlias = Literal["pass", "fail", "undecided"]
