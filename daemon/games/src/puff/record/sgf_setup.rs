//! What an SGF game says before its first move: the terms, and a position that was set up.

use super::{
    foreign::{LAYOUT, Terms},
    sgf_names::point,
    sgf_syntax::Node,
};
use crate::{
    Color, GameState,
    puff::{BAR, Dice},
    text::excerpt,
};

/// The side and the text of a node's move.
pub(super) fn move_of(node: &Node) -> Option<(Color, &str)> {
    Color::BOTH.into_iter().find_map(|side| Some((side, node.value(&side.letter().to_string())?.trim())))
}

/// The side that a node names as next.
pub(super) fn player(node: &Node) -> Option<Color> {
    Color::from_letter(node.value("PL")?.chars().next()?)
}

pub(super) fn edits_position(node: &Node) -> bool {
    ["AE", "AW", "AB", "CV", "CP"].iter().any(|name| node.value(name).is_some())
}

/// A number of the match information, such as `length:7`.
pub(super) fn match_info(root: &Node, name: &str) -> Result<u32, String> {
    let text = root.values("MI").iter().find_map(|value| value.strip_prefix(name)?.strip_prefix(':')).unwrap_or("0");
    text.trim().parse().map_err(|_| format!("the match's `{name}` cannot be {}", excerpt(text)))
}

fn terms(root: &Node, beavers: bool) -> Result<Terms, String> {
    if let Some(game) = root.value("GM").filter(|game| game.trim() != "6") {
        return Err(format!("GM[{}] is another game than backgammon, GM[6]", excerpt(game)));
    }
    let rules: Vec<&str> = root.value("RU").unwrap_or_default().split(':').map(str::trim).collect();
    if let Some(variation) = rules.iter().find(|rule| rule.starts_with("Nack") || rule.starts_with("Hyper")) {
        return Err(format!("the variation {} is not supported, only Backgammon", excerpt(variation)));
    }
    Ok(Terms {
        length: match_info(root, "length")?,
        score: [match_info(root, "ws")?, match_info(root, "bs")?],
        crawford: rules.contains(&"CrawfordGame"),
        jacoby: rules.contains(&"Jacoby"),
        beavers,
        cube: !rules.contains(&"NoCube"),
    })
}

/// The state after the `setup` nodes, of which the first is the root. `first_move` is the node that follows them.
pub(super) fn start(setup: &[Node], first_move: Option<&Node>, beavers: bool) -> Result<Box<dyn GameState>, String> {
    let (terms, first_move) = (terms(&setup[0], beavers)?, first_move.and_then(move_of));
    let latest = |name: &str| setup.iter().rev().find_map(|node| node.value(name));
    let cube = match (latest("CV"), latest("CP").and_then(|owner| Color::from_letter(owner.chars().next()?))) {
        (None, None) => String::new(),
        (value, owner) => {
            let value = value.map_or(Ok(1), |it| it.trim().parse::<u32>()).map_err(|_| "CV is the cube's value")?;
            format!(":cube={value}{}", owner.map(|owner| format!(",{}", owner.letter())).unwrap_or_default())
        }
    };
    let sets_stones = |node: &Node| ["AE", "AW", "AB"].iter().any(|name| node.value(name).is_some());
    let Some(last_edit) = setup.iter().rposition(sets_stones) else { return terms.open(&format!("{LAYOUT}{cube}")) };

    let named = setup.iter().rev().find_map(player);
    let side = first_move.map(|(side, _)| side).or(named).unwrap_or(Color::White);
    let dice = setup[last_edit..].iter().rev().find_map(|node| Dice::read(node.value("DI")?.trim()).ok());
    // Dice that were set and then thrown anew do not count.
    let is_played = |dice: &Dice| first_move.is_none_or(|(_, text)| text.get(..2).map(Dice::read) == Some(Ok(*dice)));
    let dice = dice.filter(is_played).map(|dice| format!(":dice={dice}")).unwrap_or_default();
    let [white, black] = [stones(setup, Color::White)?, stones(setup, Color::Black)?];
    terms.open(&format!("{}:W{white}:B{black}{dice}{cube}", side.letter()))
}

/// A side's stones in our own notation, after each node has emptied its points and added its stones.
fn stones(setup: &[Node], side: Color) -> Result<String, String> {
    let mut counts = [0_u32; BAR as usize + 1];
    (counts[24], counts[13], counts[8], counts[6]) = (2, 5, 3, 5);
    for node in setup {
        for (name, is_added) in [("AE".to_owned(), false), (format!("A{}", side.letter()), true)] {
            for value in node.values(&name) {
                let letters = match *value.as_bytes() {
                    [letter @ b'a'..=b'z'] => letter..=letter,
                    [first @ b'a'..=b'z', b':', last @ b'a'..=b'z'] => first..=last,
                    _ => return Err(format!("{name}[{}] names no point", excerpt(value))),
                };
                for point in letters.filter_map(|letter| point(side, letter.into())).map(usize::from) {
                    counts[point] = if is_added { counts[point].saturating_add(1) } else { 0 };
                }
            }
        }
    }
    let stacks = counts.iter().enumerate().skip(1).filter(|(_, count)| **count > 0);
    Ok(stacks.map(|(point, count)| format!("{point}={count}")).collect::<Vec<_>>().join(","))
}
