use spielwerk_evo::Format::{Aus, Htm, Tab};
use spielwerk_evo::Language::{English, German};
use spielwerk_evo::{Club, Format, Language, Overrides, Table, Tournament, exact_table, render, simulate};

use crate::support::threads;
use crate::{clubs, example, with};

fn text(tournament: &Tournament, format: Format, language: Language) -> String {
    render(tournament, &simulate(tournament, 42, threads(1), |_| {}, |_| {}), format, language, "<Liga>")
}

/// With no keeper and no sweeper, the first club wins every match 12:3.
fn duel(names: [&str; 2]) -> Tournament {
    let club = |(name, lineup): (&str, [u32; 5])| Club { name: name.into(), lineup: lineup.into() };
    let field = names.into_iter().zip([[0, 0, 30, 24, 36], [0, 0, 26, 29, 24]]).map(club).collect();
    with(Overrides { clubs: Some(field), rounds: Some(1000), ..Overrides::default() })
}

#[test]
fn the_texts_are_as_documented() {
    let tournament = duel(["Bären", "Füchse"]);
    let rule = "-".repeat(100);
    let expected = [
        "<Liga>",
        "2 clubs, 90 WP, 1,000 rounds",
        "",
        "Pos Club                                                       Line-up           Goals        Points",
        &rule,
        " 1. Bären                                                 0-0-30-24-36     12000: 3000     2000:   0",
    ];
    assert_eq!(text(&tournament, Aus, English).lines().take(6).collect::<Vec<_>>(), expected);
    assert_eq!(
        text(&tournament, Tab, German),
        "Pl.\tVerein\tAufstellung\tTore plus\tTore minus\tPunkte plus\tPunkte minus\n\
         1\tBären\t0-0-30-24-36\t12000\t3000\t2000\t0\n2\tFüchse\t0-0-26-29-24\t3000\t12000\t0\t2000\n"
    );
    let page = text(&tournament, Htm, German);
    assert!(page.starts_with(r#"<!DOCTYPE html><html lang="de">"#) && page.contains(">12.000<"));
    assert!(page.contains(r#"title="Bären – Füchse: Sieg 100 %, Unentschieden 0 %, Niederlage 0 %">100<"#));
}

#[test]
fn the_printed_table_is_100_wide_and_cuts_no_name() {
    for (show_lineups, show_goals) in [(true, true), (true, false), (false, true), (false, false)] {
        let switches =
            Overrides { show_lineups: Some(show_lineups), show_goals: Some(show_goals), ..Overrides::default() };
        let printed = text(&example(switches), Aus, German);
        assert_eq!(printed.lines().skip(3).take(21).map(|line| line.chars().count()).collect::<Vec<_>>(), [100; 21]);
    }
    let long = "x".repeat(90);
    assert!(text(&duel([&long, "B"]), Aus, English).contains(&long));
}

#[test]
fn the_switches_govern_every_output() {
    for show in [true, false] {
        let tournament = Overrides { show_lineups: Some(show), show_goals: Some(show), ..Overrides::default() };
        let tournament =
            with(Overrides { clubs: Some(duel(["A", "B"]).clubs().to_vec()), rounds: Some(37), ..tournament });
        let row = &simulate(&tournament, 0, threads(1), |_| {}, |_| {}).rows[0];
        assert_eq!((row.lineup.is_some(), row.goals.is_some()), (show, show));
        for text in Format::ALL.map(|format| text(&tournament, format, English)) {
            assert_eq!(["30-24-36", "444", "Line-up", "Goals"].map(|secret| text.contains(secret)), [show; 4]);
        }
    }
}

#[test]
fn names_stay_text() {
    let page = text(&duel(["<script>alert(1)</script>", "\" onclick=\"x & y"]), Htm, English);
    assert!(!page.contains("<script") && !page.contains("\" onclick") && !page.contains("<Liga>"));
    assert!(page.contains("&lt;script&gt;") && page.contains("x &amp; y"));
    for name in ["=1+1", "+49", "-x", "@SUM(A1)", "\"=1+1\"", " \t=1"] {
        assert!(text(&duel([name, "a\tb"]), Tab, English).contains(&format!("\n1\t'{}\t", name.trim())));
    }
    assert!(text(&duel(["A", "a\t=1"]), Tab, English).contains("\ta =1\t"));
}

#[test]
fn a_report_says_how_its_table_came_about() {
    let tournament = example(Overrides::default());
    let exact = exact_table(&tournament, threads(1), |_| {});
    let stopped = Table { rounds: 3000, stopped: true, ..exact.clone() };
    for format in [Aus, Htm] {
        let version = env!("CARGO_PKG_VERSION");
        assert!(
            text(&tournament, format, English).contains(&format!("Spielwerk {version}, seed 42, report interval 1000"))
        );
        assert!(render(&tournament, &exact, format, German, "").contains("exakte Erwartungswerte"));
        assert!(render(&tournament, &stopped, format, English, "").contains("3,000 rounds of 10,000 (stopped)"));
    }
}

#[test]
fn one_club_and_no_club_are_reported() {
    assert!(text(&with(clubs(&[])), Aus, English).contains("0 clubs"));
    assert_eq!(text(&with(clubs(&[])), Tab, English).lines().count(), 1);
    let page = text(&with(clubs(&[[0, 0, 30, 30, 30]])), Htm, English);
    assert!(page.contains("<li>1 club</li>") && !page.contains("NaN") && !page.contains("Who beats whom"));
}
