use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::json;

use super::{CLUBS, EXAMPLE, Folder, HEADER};
use crate::support::Peer;

#[test]
fn what_is_amiss_but_playable_is_a_warning() {
    let many: String = (0..201).map(|n| format!("{}{n}\n9 9 18 18 18\n", "x".repeat(90))).collect();
    for (dat, warning, clubs) in [
        (format!("{HEADER}{}", CLUBS.replace("42", "40")), "line 13: \"Sturm\" costs 88 WP, 2 less than 90", 2),
        (format!("{HEADER}{CLUBS}Dritte\n9 9 18 18 18\n"), "line 1: the header counts 2 clubs", 3),
        (format!("2\n90\n28\n30\n100\n0\nJ\nJ\n{CLUBS}"), "a level costs 1 WP", 2),
        (format!("{HEADER}{many}"), "the file has 201 active", 201),
        (format!("{HEADER}Allein\n9 9 18 18 18\n"), "only one club", 1),
        (HEADER.to_owned(), "no club", 0),
    ] {
        let folder = Folder::with(dat);
        let ran = folder.evo("run liga --json");
        assert!(ran.stderr.starts_with("warning: liga.dat: line") && ran.stderr.contains(warning), "{}", ran.stderr);
        assert_eq!(ran.json()["table"].as_array().unwrap().len(), clubs);
        assert_eq!(folder.read("liga.TAB").lines().count(), 1 + clubs);
    }
}

#[test]
fn an_error_shows_its_line_and_touches_no_file() {
    let mut peer = Peer::start();
    for (dat, line, words) in [
        (format!("{HEADER}{}", CLUBS.replace("42", "40")), 13, "2 less than 90"),
        (format!("2\n90\n100\n0\nJ\nJ\n{CLUBS}"), 5, "must start with these nine lines"),
        (format!("{HEADER}*{CLUBS}"), 11, "\"10 10 30 10 10\" is a line-up with no club's name"),
        (format!("{HEADER}{}", CLUBS.replace("\n10", "\n*10")), 12, "should be the line-up of \"Beton\""),
        (format!("{}{CLUBS}", HEADER.replace("28", "0")), 3, "keeper's die is 0"),
        (format!("{HEADER}\x1b[2J{CLUBS}"), 10, "\"\u{fffd}[2JBeton\" is not plain text"),
        (String::new(), 1, "the file ends"),
    ] {
        assert_eq!(
            peer.refused(json!({"cmd": "evo.run", "dat": dat, "strict": true}), "bad_file", words)["line"],
            line
        );
        let folder = Folder::with(dat);
        folder.write("liga.AUS", "last week");
        let before = folder.contents();
        for command in ["run liga --strict", "check liga --strict"] {
            let ran = folder.evo(command);
            assert!(ran.stderr.contains(words) && !ran.stderr.contains('\x1b'), "{}", ran.stderr);
            ran.refused(&format!("error: liga.dat: line {line}: "));
        }
        assert_eq!(folder.contents(), before);
    }
}

#[test]
fn a_name_cannot_reverse_or_break_its_line() {
    let clubs = CLUBS.replace("Beton", "\u{202e}FC\u{2028}Beton").replace("Sturm", "\u{2066}FC Beton\u{2069}");
    let ran = Folder::with(format!("{HEADER}{clubs}")).evo("run liga --report-every 50");
    assert!(ran.stderr.contains("\"FC Beton\" is also the name at line 10") && ran.stderr.is_ascii(), "{}", ran.stderr);
    assert!(ran.ok().is_ascii());
}

#[test]
fn the_example_gives_one_table_however_it_is_saved() {
    let text = EXAMPLE.replace('\n', "\r\n");
    let in_code_page = |letters: [u8; 7]| -> Vec<u8> {
        let special = |c: char| letters["äöüÄÖÜß".chars().position(|letter| letter == c).unwrap()];
        text.chars().map(|c| if c.is_ascii() { c as u8 } else { special(c) }).collect()
    };
    let marked = format!("\u{feff}{text}");
    let plain = Folder::with(EXAMPLE);
    let table = plain.evo("run liga --seed 5 --json").json()["table"].take();
    assert!(!table.to_string().is_ascii());
    let mut peer = Peer::start();
    for bytes in [
        [in_code_page([0x84, 0x94, 0x81, 0x8e, 0x99, 0x9a, 0xe1]), vec![0x1a]].concat(),
        in_code_page([0xe4, 0xf6, 0xfc, 0xc4, 0xd6, 0xdc, 0xdf]),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.replace("J      ", "y\t").replace("10 10 30 10 10", "\r\n10-10-30-10-10").into_bytes(),
    ] {
        let request = json!({"cmd": "evo.run", "dat_base64": BASE64_STANDARD.encode(&bytes), "seed": 5});
        assert_eq!(peer.ask(request)["table"], table);
        let folder = Folder::with(&bytes);
        folder.evo("run liga --seed 5").ok();
        assert_eq!(folder.read("liga.AUS"), plain.read("liga.AUS"));
        assert_eq!(folder.contents()["liga.dat"], bytes);
    }
}
