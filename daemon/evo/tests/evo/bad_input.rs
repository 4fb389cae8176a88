//! What gets a warning, and what is refused.

use spielwerk_evo::ErrorKind::{BadInput, TooLarge};
use spielwerk_evo::{Club, Overrides, Place, Tournament, limits};

use crate::{HEADER, clubs, read, warnings, with, wp};

const TWO_CLUBS: &str = "A\n0 0 30 30 30\nB\n9 9 18 18 18\n";

#[test]
fn an_illegal_lineup_warns_plays_unchanged_and_fails_the_strict_check() {
    let tournament = read(&format!("{HEADER}Rich\n11 0 30 20 20\nLopsided\n0 0 10 34 40")).unwrap();
    assert_eq!(
        warnings(&tournament),
        [
            r#"line 11: "Rich" costs 92 WP, 2 more than 90"#,
            r#"line 11: "Rich" has a keeper 2 WP over the 20 allowed"#,
            r#"line 13: "Lopsided" costs 84 WP, 6 less than 90"#,
            r#"line 13: "Lopsided" has 4 WP more in midfield than 3 times its defence"#,
            r#"line 13: "Lopsided" has 10 WP more in attack than 3 times its defence"#,
        ]
    );
    assert_eq!(tournament.clubs()[0].lineup, [11, 0, 30, 20, 20].into());
    assert_eq!(tournament.require_legal().unwrap_err().to_string(), warnings(&tournament)[0]);
    assert_eq!(with(Overrides { wp: Some(0), ..clubs(&[[0, 0, 1, 1, 1], [0, 0, 99, 99, 99]]) }).warnings(), []);
}

#[test]
fn a_wrong_club_count_warns_and_all_play() {
    for count in [1, 300] {
        let tournament = read(&(HEADER.replace("2 clubs", &count.to_string()) + TWO_CLUBS)).unwrap();
        let warning = format!("line 1: the header counts {count} clubs, but the file has 2 active, and all play");
        assert_eq!((tournament.clubs().len(), warnings(&tournament)), (2, vec![warning]));
        assert_eq!(tournament.require_legal(), Ok(()));
    }
}

#[test]
fn six_header_numbers_mean_one_wp_a_level() {
    let tournament = read("2\n90\n26\n30\n500\n50\nJ\nN\nA\n0 0 30 30 30\nA\n15 15 20 20 20").unwrap();
    assert_eq!((tournament.rules().wp_per_level, tournament.rounds(), tournament.report_every()), (1, 500, 50));
    let warnings = warnings(&tournament);
    assert!(warnings[0].starts_with("line 5: the header has six numbers, not seven, so a level costs 1 WP"));
    assert_eq!(warnings[1], r#"line 11: "A" is also the name at line 9; both clubs play"#);
}

#[test]
fn a_short_header_is_shown_the_one_to_write() {
    for (text, line) in [
        ("", 1),
        ("2\n90\n26\n30\n500\nJ\nJ\n", 6),
        ("2\n90\n26\n30\n500\n1860 Sturmlauf\n0 0 30 30 30\n", 6),
        ("2\n90\n26\n30\n500\n50\nA\n0 0 30 30 30\n", 7),
        ("2\n90\n26\n30\n2\n500\n50\nJ\n", 9),
        ("2\n-90\n26\n30\n2\n500\n50\nJ\nJ\n", 2),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!((error.kind, error.place), (BadInput, Place::Line(line)), "{text}");
        let model = error.message.splitn(3, '\n').last().unwrap();
        assert_eq!(read(model).unwrap().rounds(), 10_000);
    }
}

#[test]
fn many_clubs_and_long_names_play() {
    let entries: String = (0..5000).map(|n| format!("{} {n}\n0 0 30 30 30\n", "x".repeat(200))).collect();
    assert_eq!(read(&format!("{HEADER}{entries}")).unwrap().clubs()[4999].name.len(), 205);
    let error = read(&format!("{HEADER}{entries}{TWO_CLUBS}what follows is not read\0\nat all")).unwrap_err();
    assert_eq!(
        (error.kind, error.to_string()),
        (TooLarge, "line 10010: this club's number is 5001, and the limit is 5000".into())
    );
}

#[test]
fn a_broken_club_is_an_error_that_shows_the_line() {
    for (entries, line) in [
        ("*A\n0 0 30 30 30\nB\n9 9 18 18 18", 11),
        ("A\n*0 0 30 30 30\nB\n9 9 18 18 18", 12),
        ("A\n*0 0 30 30 30\n*B\n9 9 18 18 18", 13),
        ("A\n0 0 30 30 30\nB\n*9 9 18 18 18", 12),
        ("A\n0 30 30 30", 11),
        ("A\n0 0 0 30 30 30", 11),
        ("A\n0 0 -30 30 30", 11),
        ("A\n0 0 30.5 29.5 30", 11),
        ("A\n0 O 30 30 30", 11),
    ] {
        let text = format!("{HEADER}{entries}");
        let error = read(&text).unwrap_err();
        assert_eq!((error.kind, error.place), (BadInput, Place::Line(line)), "{entries}");
        assert!(error.message.contains(&format!("\"{}\"", text.lines().nth(line - 1).unwrap())), "{}", error.message);
    }
}

#[test]
fn a_bad_value_in_the_file_is_blamed_on_its_line() {
    for (line, text, kind) in [
        (2, "1501", TooLarge),
        (3, "0", BadInput),
        (4, "0", BadInput),
        (5, "0", BadInput),
        (6, "1000000001", TooLarge),
        (6, "999999999999999999999999999", TooLarge),
        (6, "10.000 rounds", BadInput),
        (6, "10 000 rounds", BadInput),
        (6, "1e6", BadInput),
        (8, "X", BadInput),
        (10, "A\x1b[2J", BadInput),
        (10, &"A".repeat(1001), TooLarge),
        (11, "0 0 501 500 500", TooLarge),
        (11, "99999999999999 99999999999999 1 1 1", TooLarge),
    ] {
        let mut lines: Vec<&str> = HEADER.lines().chain(TWO_CLUBS.lines()).collect();
        lines[line - 1] = text;
        let error = read(&lines.join("\n")).unwrap_err();
        assert_eq!((error.kind, error.place), (kind, Place::Line(line)), "{text}");
        assert!(!error.message.contains('\x1b'));
    }
}

#[test]
fn bytes_that_are_no_tournament_are_refused() {
    let refusal = |bytes: &[u8]| Tournament::new(Some(bytes), Overrides::default()).unwrap_err();
    assert_eq!(
        refusal(b"\xef\xbb\xbf2\n90 M\xfcller").to_string(),
        "line 2: the file starts as UTF-8, but this line is not"
    );
    assert!(refusal(b"PK\x03\x04\x14\0\x08").message.contains("not plain text"));
    assert_eq!(refusal(&vec![b' '; limits::FILE_BYTES as usize + 1]).kind, TooLarge);
}

#[test]
fn a_bad_field_is_named() {
    let named = |name: &str| Some(vec![Club { name: name.into(), lineup: [0; 5].into() }]);
    for (overrides, field, kind) in [
        (wp(u64::MAX), "rules.wp", TooLarge),
        (Overrides { keeper_sides: Some(0), ..wp(90) }, "rules.keeper_sides", BadInput),
        (Overrides { row_ratio: Some(f64::NAN), ..wp(90) }, "rules.row_ratio", BadInput),
        (Overrides { max_back_wp: Some(1 << 40), ..wp(90) }, "rules.max_back_wp", TooLarge),
        (Overrides { rounds: Some(limits::ROUNDS + 1), ..wp(90) }, "rounds", TooLarge),
        (Overrides { clubs: named(" "), ..wp(90) }, "clubs[0].name", BadInput),
        (Overrides { clubs: named("a\nb"), ..wp(90) }, "clubs[0].name", BadInput),
        (clubs(&[[0; 5], [u32::MAX - 1; 5]]), "clubs[1].lineup", TooLarge),
        (clubs(&vec![[0; 5]; 5001]), "clubs", TooLarge),
    ] {
        let error = Tournament::new(None, overrides).unwrap_err();
        assert_eq!((error.kind, error.place), (kind, Place::Field(field.into())));
    }
}

#[test]
fn too_many_reports_are_thinned_out() {
    let every =
        |n| with(Overrides { rounds: Some(limits::ROUNDS), report_every: Some(n), ..clubs(&[[0, 0, 30, 30, 30]; 2]) });
    assert_eq!(every(3).report_every(), 10_002);
    assert!(warnings(&every(3))[0].contains("every 10002 rounds instead"));
    assert_eq!((every(u64::MAX).report_every(), warnings(&every(u64::MAX))), (u64::MAX, vec![]));
}
