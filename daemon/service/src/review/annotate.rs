//! Writing a review's findings into its record, beside what the author wrote.

use spielwerk_games::record::{Mark, Note, Record, Variation};
use spielwerk_protocol::{Color, GameReview, MoveVerdict};

use super::words;

/// A finding stands in a comment between this and `]`, so that the next review can replace it.
const OPENING: &str = "[Spielwerk: ";
/// The end of a longer line is mostly guesswork.
const MAX_LINE: usize = 8;
/// These end a finding whose mark or best line was there already, and so is not ours to take back.
const AUTHORS_MARK: &str = "; as marked";
const AUTHORS_LINE: &str = "; as in the variation";

pub(super) fn annotate(Record { notes, .. }: &mut Record, review: &GameReview) {
    take_findings(&mut notes.comment);
    notes.by_ply.values_mut().for_each(take_back);
    notes.by_ply.retain(|_, note| *note != Note::default());

    if let Some(problem) = &review.problem {
        notes.add_comment(0, &format!("{OPENING}{}]", words::solution(problem)));
    }
    for verdict in &review.moves {
        let (note, mut finding) = (notes.at(verdict.ply), finding(verdict));
        if let Some(mark) = Mark::from_symbol(&verdict.mark) {
            finding.extend((note.mark == Some(mark)).then_some(AUTHORS_MARK));
            note.mark.get_or_insert(mark);
            if note.variations.iter().any(|variation| variation.moves[0] == verdict.bestmove) {
                finding.push_str(AUTHORS_LINE);
            } else if !verdict.pv.is_empty() {
                let moves = verdict.pv.iter().take(MAX_LINE).cloned().collect();
                note.variations.push(Variation { moves, ..Variation::default() });
            }
        }
        notes.add_comment(verdict.ply, &format!("{OPENING}{finding}]"));
    }
}

/// Removes what an earlier review has added. A line that somebody has since written on stays.
fn take_back(note: &mut Note) {
    for finding in take_findings(&mut note.comment) {
        note.mark.take_if(|mark| {
            let is_ours = words::kind_of_mark(mark.symbol()).is_some_and(|kind| finding.starts_with(kind));
            is_ours && !finding.contains(AUTHORS_MARK)
        });
        note.variations.retain(|Variation { moves, notes }| {
            let is_ours = finding.contains(&format!(", best {} ", moves[0])) && !finding.contains(AUTHORS_LINE);
            !is_ours || !notes.is_empty() || moves.len() > MAX_LINE
        });
    }
}

/// A format that has no place for a move's comment joins it to the next, so there may be several.
fn take_findings(comment: &mut String) -> Vec<String> {
    let (mut findings, mut kept, mut rest) = (Vec::new(), String::new(), comment.as_str());
    while let Some((before, (finding, after))) =
        rest.split_once(OPENING).and_then(|(before, rest)| Some((before, rest.split_once(']')?)))
    {
        findings.push(finding.to_owned());
        kept.push_str(before.trim_end());
        rest = after;
    }
    if !findings.is_empty() {
        *comment = (kept + rest).trim().to_owned();
    }
    findings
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
