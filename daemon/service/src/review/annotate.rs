//! Writing a review's findings into its record, beside what the author wrote.

use spielwerk_games::record::{Mark, Record, Variation};
use spielwerk_protocol::{Color, GameReview, MoveVerdict};

use super::words;

/// A finding stands in a comment between this and `]`, so that the next review can replace it.
const OPENING: &str = "[Spielwerk: ";
/// The end of a longer line is mostly guesswork.
const MAX_LINE: usize = 8;

pub(super) fn annotate(Record { notes, .. }: &mut Record, review: &GameReview) {
    if let Some(problem) = &review.problem {
        replace_finding(&mut notes.comment, &words::solution(problem));
    }
    for verdict in &review.moves {
        let (note, mark) = (notes.at(verdict.ply), Mark::from_symbol(&verdict.mark));
        replace_finding(&mut note.comment, &finding(verdict));
        note.mark = note.mark.or(mark);
        let is_new = note.variations.iter().all(|variation| variation.moves[0] != verdict.bestmove);
        if mark.is_some() && is_new && !verdict.pv.is_empty() {
            let moves = verdict.pv.iter().take(MAX_LINE).cloned().collect();
            note.variations.push(Variation { moves, ..Variation::default() });
        }
    }
}

fn finding(verdict: &MoveVerdict) -> String {
    let side = if verdict.side == Color::White { "White" } else { "Black" };
    let [own, _] = words::scores(verdict);
    let mut parts = vec![if verdict.mark.is_empty() { format!("{side} {own}") } else { words::criticism(verdict) }];
    parts.extend(verdict.cube.as_ref().map(words::cube_table));
    parts.extend(verdict.luck.map(|luck| format!("luck {luck:+.3}")));
    parts.extend(verdict.match_chance.map(|chance| format!("match {:.1}%", 100.0 * chance)));
    parts.join("; ")
}

fn replace_finding(comment: &mut String, finding: &str) {
    if let Some((before, (_, after))) =
        comment.split_once(OPENING).and_then(|(it, rest)| Some((it, rest.split_once(']')?)))
    {
        *comment = format!("{}{after}", before.trim_end());
    }
    *comment = format!("{} {OPENING}{finding}]", comment.trim()).trim_start().to_owned();
}
