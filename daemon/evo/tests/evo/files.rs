//! Files as people save them.

use proptest::{prelude::*, test_runner::RngSeed};
use spielwerk_evo::{EXAMPLE, Format, Language, Overrides, Tournament, render, simulate};
use yore::code_pages::{CP437, CP850, CP1252};

use crate::support::threads;
use crate::{HEADER, example, read, warnings};

fn printed(bytes: &[u8]) -> String {
    let tournament = Tournament::new(Some(bytes), Overrides::default()).unwrap();
    assert_eq!(tournament.warnings(), []);
    render(&tournament, &simulate(&tournament, 1, threads(1), |_| {}, |_| {}), Format::Aus, Language::English, "")
}

#[test]
fn the_example_gives_one_table_however_it_is_saved() {
    let clean = printed(EXAMPLE.as_bytes());
    assert!(clean.contains("Rot-Weiß Überzahl") && !clean.contains("Pause"));
    let crlf = EXAMPLE.replace('\n', "\r\n");
    let (dos, marked) = (format!("{crlf}\x1a"), format!("\u{feff}{crlf}"));
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for (form, bytes) in [
        ("437", CP437.encode(&dos).unwrap().to_vec()),
        ("850", CP850.encode(&dos).unwrap().to_vec()),
        ("1252", CP1252.encode(&crlf).unwrap().to_vec()),
        ("UTF-8 with a mark", marked.clone().into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16 and one byte of Ctrl-Z", [utf16(&marked, u16::to_le_bytes), vec![0x1a]].concat()),
        ("CR", EXAMPLE.replace('\n', "\r").into()),
        ("tabs", EXAMPLE.replace(' ', "\t").into()),
        ("blank lines", format!("\n{}", EXAMPLE.replace('\n', " \n\t\n")).into()),
        ("no final line end", EXAMPLE.trim_end().into()),
        ("j and Y", EXAMPLE.replacen("J  ", "j  ", 1).replacen("J  ", " Y ", 1).into()),
        (
            "dashes",
            EXAMPLE.replace("10 10 30 10 10", "10-10-30-10-10").replace("9 9 18 18 18", "9 - 9 - 18 - 18 - 18").into(),
        ),
    ] {
        assert_eq!(printed(&bytes), clean, "{form}");
    }
}

#[test]
fn names_without_german_letters_find_their_code_page() {
    for name in ["Café Olé", "Brøndby", "São Paulo"] {
        let text = format!("{HEADER}{name}\n0 0 30 30 30");
        for bytes in [CP850.encode(&text).unwrap(), CP1252.encode(&text).unwrap()] {
            assert_eq!(Tournament::new(Some(&bytes), Overrides::default()).unwrap().clubs()[0].name, name);
        }
    }
}

#[test]
fn cyrillic_names_are_not_taken_for_dos() {
    let text = format!("{HEADER}Спартак\n0 0 30 30 30\nКубань\n0 0 30 30 30");
    let tournament = Tournament::new(Some(&encoding_rs::WINDOWS_1251.encode(&text).0), Overrides::default()).unwrap();
    assert_eq!(Vec::from_iter(tournament.clubs().iter().map(|club| &club.name)), ["Спартак", "Кубань"]);
}

#[test]
fn every_header_value_is_read() {
    let tournament = read("0\n 77 WP\n26;T\n31\tA\n3\n12\n5   100 is usual\nnein\nYes please\n").unwrap();
    let rules = tournament.rules();
    assert_eq!([rules.wp, rules.keeper_sides, rules.sweeper_sides, rules.wp_per_level], [77, 26, 31, 3]);
    assert_eq!((tournament.rounds(), tournament.report_every()), (12, 5));
    assert_eq!((tournament.show_lineups(), tournament.show_goals()), (false, true));
}

#[test]
fn an_old_lineup_may_stay_switched_off() {
    let tournament = read(&format!("{HEADER}A\n*1 1 1 1 1\n0 0 30 30 30\nB\n* new\n9 9 18 18 18\n*2 2 2 2 2")).unwrap();
    assert_eq!(tournament.clubs()[0].lineup, [0, 0, 30, 30, 30].into());
    assert_eq!(tournament.warnings(), []);
}

#[test]
fn fields_override_the_file() {
    let tournament =
        example(Overrides { rounds: Some(7), show_goals: Some(false), ..crate::clubs(&[[0, 0, 30, 30, 30]; 2]) });
    assert_eq!((tournament.rounds(), tournament.report_every(), tournament.show_goals()), (7, 1000, false));
    assert_eq!((tournament.clubs().len(), warnings(&tournament)), (2, vec![]));

    let broken = b"0\n90\n0\n30\n99999999999\n0\nJ\nJ";
    let mended = Overrides { keeper_sides: Some(28), wp_per_level: Some(2), rounds: Some(1), ..Overrides::default() };
    let tournament = Tournament::new(Some(broken), mended).unwrap();
    assert_eq!(warnings(&tournament), ["line 1: there is no club, so a round has no match"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_file_is_played_or_refused_at_a_line(edits in prop::collection::vec((0..EXAMPLE.len(), any::<u8>()), 1..4)) {
        let mut bytes = EXAMPLE.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        match Tournament::new(Some(&bytes), Overrides { rounds: Some(3), ..Overrides::default() }) {
            Ok(tournament) => prop_assert_eq!(simulate(&tournament, 0, threads(1), |_| {}, |_| {}).rounds, 3),
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}
