//! EVO's `.DAT` file: what reads can be played and reported, and reads the same from a clean file.

use std::sync::atomic::AtomicBool;

use spielwerk_evo::{Control, Format, Language, Overrides, Tournament, exact_table, render};

pub fn check(bytes: &[u8]) {
    let Ok(tournament) = Tournament::new(Some(bytes), Overrides::default()) else { return };
    let clean = write(&tournament);
    let again = Tournament::new(Some(clean.as_bytes()), Overrides::default());
    assert_eq!(write(&again.unwrap_or_else(|error| panic!("{error}\n{clean}"))), clean);

    if tournament.clubs().len() <= 3 {
        let table = exact_table(&tournament, Control { threads: 1, stop: &AtomicBool::new(false) }, |_| {});
        assert!(table.rows.iter().flat_map(|row| row.points).all(|points| points.is_finite() && points >= 0.0));
        let [_, tabbed, _] = Format::ALL.map(|format| render(&tournament, &table, format, Language::German, ""));
        assert_eq!(tabbed.lines().count(), 1 + tournament.clubs().len());
    }
}

/// A name is indented, so that a star before it does not switch its club off.
fn write(tournament: &Tournament) -> String {
    let (rules, clubs) = (tournament.rules(), tournament.clubs());
    let numbers = [clubs.len() as u32, rules.wp, rules.keeper_sides, rules.sweeper_sides, rules.wp_per_level];
    let numbers = numbers.map(u64::from).into_iter().chain([tournament.rounds(), tournament.report_every()]);
    let switches = [tournament.show_lineups(), tournament.show_goals()].map(|on| if on { "J\n" } else { "N\n" });
    let mut text: String = numbers.map(|number| format!("{number}\n")).collect();
    text.extend(switches);
    text.extend(clubs.iter().map(|club| format!(" {}\n{}\n", club.name, club.lineup)));
    text
}
