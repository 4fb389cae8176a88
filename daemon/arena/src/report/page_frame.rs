//! What every page of ours has around its content.

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) const STYLE: &str = include_str!("page.css");
const GENERATOR: &str = r#"<meta name="generator" content="Spielwerk">"#;

/// A page that needs no other file.
pub fn document(title: &str, body: &Markup) -> String {
    frame(title, &html! { style { (PreEscaped(STYLE)) } }, body)
}

/// Whether this file was made by [`document`], so that a newer one may replace it.
pub fn is_document(file: &[u8]) -> bool {
    str::from_utf8(file).is_ok_and(|text| text.contains(GENERATOR))
}

pub(crate) fn frame(title: &str, head: &Markup, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                (PreEscaped(GENERATOR))
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (title) }
                (head)
            }
            body { (body) }
        }
    };
    page.into_string()
}
