//! Writing SGF as GNU Backgammon does.

use super::{
    foreign::{self, continues, first_position, has_crawford_rule, names, refusal, starts_as_usual},
    sgf_names::{CUBE_MARKS, MARKS, TAGS, letter},
    sgf_syntax::property,
};
use crate::{
    Color, Error, History, Outcome,
    puff::{BAR, Move, Phase, Position, Puff},
    record::{Mark, Note, Record, comment},
    tags::{self, tag},
    text::printable,
};

const FORMAT: &str = "an SGF file";

pub(super) fn write(records: &[Record]) -> Result<String, Error> {
    records.iter().try_for_each(check)?;
    let mut text = String::new();
    for games in records.chunk_by(continues) {
        let mut score = first_position(games[0].state.typed()).score.map(u64::from);
        let has_crawford_rule = has_crawford_rule(games);
        for (number, game) in games.iter().enumerate() {
            text += &format!("({}{})\n", root(game, number, score, has_crawford_rule), nodes(game));
            if let Some(&Outcome { winner: Some(winner), points, .. }) = game.state.outcome() {
                score[winner as usize] += u64::from(points);
            }
        }
    }
    Ok(text)
}

fn check(record: &Record) -> Result<(), Error> {
    foreign::check(FORMAT, record)?;
    let history = record.state.typed::<Puff>();
    let start = first_position(history);
    if matches!(start.phase, Phase::Play(_)) || *start == history.game().begin_turn(*start) || starts_as_usual(history)
    {
        return Ok(());
    }
    Err(refusal(FORMAT, "a game that begins during a cube action, at its end, or unthrown with other stones"))
}

pub(super) fn drops(records: &[Record]) -> Vec<String> {
    let (mut variations, mut glyphs, mut moved) = (false, false, false);
    for Record { state, notes, .. } in records.iter().filter(|record| check(record).is_ok()) {
        let moves: Vec<&Move> = state.typed::<Puff>().played().map(|(_, mv)| mv).collect();
        for (ply, note) in &notes.by_ply {
            let mv = moves.get(ply.wrapping_sub(1));
            let marks: &[_] = match mv {
                Some(Move::NoDouble) => &CUBE_MARKS,
                Some(Move::Throw(_) | Move::Opening(..)) => &[],
                _ => &MARKS,
            };
            variations |= !note.variations.is_empty();
            glyphs |= !note.nags.is_empty() || note.mark.is_some() && mark(Some(note), marks).is_empty();
            moved |= marks.len() < MARKS.len() && !comment::write(note).is_empty();
        }
    }
    let hides_beavers = |record: &Record| {
        let history = record.state.typed::<Puff>();
        history.game().options().beavers && history.played().all(|(_, mv)| *mv != Move::Beaver)
    };
    let losses = [
        (records.iter().any(hides_beavers), "the rule `beavers` is kept only by a game that has one"),
        (variations, "variations are left out"),
        (glyphs, "numeric glyphs, marks on throws and praise for a `no_double` are left out"),
        (moved, "comments on a throw or a `no_double` are joined to the play that follows"),
    ];
    losses.into_iter().filter(|(applies, _)| *applies).map(|(_, loss)| loss.to_owned()).collect()
}

fn root(
    record @ Record { state, tags, notes, .. }: &Record,
    number: usize,
    score: [u64; 2],
    crawford_rule: bool,
) -> String {
    let history = state.typed::<Puff>();
    let (rules, [white, black]) = (history.game().options(), names(record));
    let mut text = format!(";FF[4]GM[6]CA[UTF-8]AP[Spielwerk:{}]", env!("CARGO_PKG_VERSION"));
    text += &format!("MI[length:{}][game:{number}][ws:{}][bs:{}]", rules.match_length, score[0], score[1]);
    text += &(property("PW", &printable(white)) + &property("PB", &printable(black)));
    text.extend(TAGS.iter().filter_map(|(name, given)| Some(property(name, &printable(tag(tags, given)?)))));
    let is_date = |date: &&str| date.split('.').map(|part| part.parse::<u16>().is_ok()).eq([true; 3]);
    let date = tag(tags, "Date").or(tag(tags, "EventDate")).filter(is_date);
    text.extend(date.map(|date| property("DT", &date.replace('.', "-"))));

    let mut placed = [&["White", "Black", "Termination"][..], &TAGS.map(|(_, name)| name)].concat();
    placed.extend((date.is_some() && tag(tags, "EventDate").is_none()).then_some("Date"));
    let others = tags::without(tags, &placed).into_iter().chain(foreign::termination(&**state));
    let others: String = others.map(|(name, value)| tags::write(&name, &value)).collect();
    let remark = comment::cleaned(&notes.comment);
    // An empty line ends the tags.
    let gap = if remark.lines().next().and_then(tags::read_line).is_some() { "\n" } else { "" };
    let game_comment = others + gap + &remark;
    text.extend((!game_comment.is_empty()).then(|| property("GC", &game_comment)));

    let switches = [
        (!rules.cube, "NoCube"),
        (rules.match_length > 0 && crawford_rule, "Crawford"),
        (first_position(history).crawford, "CrawfordGame"),
        (rules.jacoby, "Jacoby"),
    ];
    let switches: Vec<&str> = switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, name)| name).collect();
    text.extend((!switches.is_empty()).then(|| property("RU", &switches.join(":"))));
    if let Some(&Outcome { winner: Some(winner), points, .. }) = state.outcome() {
        text += &format!("RE[{}+{points}{}]", winner.letter(), if state.was_ended() { "R" } else { "" });
    }
    text
}

fn setup(position: &Position) -> String {
    let mut text = format!("\n;PL[{}]AE[a:y]", position.side.letter());
    for side in Color::BOTH {
        let stack = |point| format!("[{}]", letter(side, point)).repeat(position.stones(side).on(point).into());
        text += &format!("A{}{}", side.letter(), (1..=BAR).map(stack).collect::<String>());
    }
    let cube = position.cube();
    text.extend((cube.value > 1).then(|| format!("\n;CV[{}]", cube.value)));
    text.extend(cube.owner.map(|owner| format!("\n;CP[{}]", owner.letter().to_ascii_lowercase())));
    text
}

fn nodes(Record { state, notes, .. }: &Record) -> String {
    let history: &History<Puff> = state.typed();
    let thrown = |position: &Position| match position.phase {
        Phase::Play(dice) => format!("\n;PL[{}]DI[{dice}]", position.side.letter()),
        _ => String::new(),
    };
    let start = first_position(history);
    let mut text = if starts_as_usual(history) { String::new() } else { setup(start) + &thrown(start) };
    // A turn's `no_double`, throw and play share one node.
    let (mut marks, mut comments) = (String::new(), Vec::new());
    for (ply, (position, mv)) in (1..).zip(history.played()) {
        let (side, note) = (position.side, notes.by_ply.get(&ply));
        comments.extend(note.map(comment::write).filter(|text| !text.is_empty()));
        let value = match (*mv, position.phase) {
            (Move::Play(play), Phase::Play(dice)) => {
                let points = play.steps.iter().flat_map(|step| [step.from, step.to()]);
                format!("{dice}{}", points.map(|point| letter(side, point)).collect::<String>())
            }
            (Move::Double | Move::Beaver | Move::Raccoon, _) => "double".to_owned(),
            (Move::Take, _) => "take".to_owned(),
            (Move::Drop, _) => "drop".to_owned(),
            (Move::NoDouble, _) => {
                marks = mark(note, &CUBE_MARKS);
                continue;
            }
            _ => continue,
        };
        text += &format!("\n;{}[{value}]{}{}", side.letter(), mark(note, &MARKS), std::mem::take(&mut marks));
        text.extend(joined(&mut comments));
    }
    let unplayed = if state.ply() > 0 { thrown(history.current()) } else { String::new() };
    let node = if unplayed.is_empty() && !comments.is_empty() { "\n;" } else { &unplayed };
    text + node + &joined(&mut comments).unwrap_or_default()
}

fn joined(comments: &mut Vec<String>) -> Option<String> {
    (!comments.is_empty()).then(|| property("C", &std::mem::take(comments).join("\n")))
}

fn mark(note: Option<&Note>, marks: &[(Mark, &str, &str)]) -> String {
    let found = marks.iter().find(|(mark, ..)| Some(*mark) == note.and_then(|note| note.mark));
    found.map(|(_, name, value)| property(name, value)).unwrap_or_default()
}
