//! The Smart Game Format's trees, nodes and properties.

use crate::record::BadRecord;

pub(super) struct Node {
    pub(super) line: usize,
    properties: Vec<(String, Vec<String>)>,
}

impl Node {
    pub(super) fn values(&self, name: &str) -> &[String] {
        self.properties.iter().find(|(known, _)| known == name).map_or(&[], |(_, values)| values)
    }

    pub(super) fn value(&self, name: &str) -> Option<&str> {
        self.values(name).first().map(String::as_str)
    }
}

/// A game's main line, which has one node at least.
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// The line of its first variation.
    pub(super) variation: Option<usize>,
    /// The first character that belongs to no property, with its line. What follows it may have been misread.
    pub(super) stray: Option<(usize, char)>,
}

pub(super) struct Trees<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Trees<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn take(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        self.line += usize::from(c == '\n');
        Some(c)
    }

    /// Reads up to the bracket that closes a value.
    fn value(&mut self) -> Option<String> {
        let mut value = String::new();
        loop {
            match self.take()? {
                ']' => return Some(value),
                '\\' => value.extend(Some(self.take()?).filter(|&c| c != '\n')),
                c => value.push(c),
            }
        }
    }

    /// Reads up to the parenthesis that closes a game. Its main line ends at the first that closes anything.
    fn tree(&mut self) -> Option<Tree> {
        let (mut tree, mut depth, mut name) =
            (Tree { nodes: Vec::new(), variation: None, stray: None }, 1_usize, String::new());
        let mut is_main = true;
        while depth > 0 {
            match self.take()? {
                '(' => depth += 1,
                ')' => (depth, is_main) = (depth - 1, false),
                ';' if is_main => tree.nodes.push(Node { line: self.line, properties: Vec::new() }),
                ';' => drop(tree.variation.get_or_insert(self.line)),
                '[' => {
                    let (name, value) = (std::mem::take(&mut name), self.value()?);
                    let Some(node) = tree.nodes.last_mut().filter(|_| is_main) else { continue };
                    match node.properties.last_mut() {
                        Some((_, values)) if name.is_empty() => values.push(value),
                        _ => node.properties.push((name, vec![value])),
                    }
                }
                // Old files spell names out in small letters, as in `PlayerWhite`.
                c @ 'A'..='Z' => name.push(c),
                c if c.is_ascii_lowercase() || c.is_whitespace() => {}
                c => drop(tree.stray.get_or_insert((self.line, c))),
            }
        }
        Some(tree)
    }
}

impl Iterator for Trees<'_> {
    type Item = Result<Tree, BadRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.take()? != '(' || !self.rest.trim_start().starts_with(';') {}
        let line = self.line;
        Some(
            self.tree()
                .ok_or_else(|| BadRecord { line, message: "the game is cut off: its `(` is never closed".into() }),
        )
    }
}

/// A property with one value.
pub(super) fn property(name: &str, value: &str) -> String {
    format!("{name}[{}]", value.replace('\\', "\\\\").replace(']', "\\]"))
}
