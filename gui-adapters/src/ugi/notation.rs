//! Moves as UGI carries them, for both ends of the protocol.

/// A move as one word: the steps of a dice game's play are joined by commas.
pub fn word_of_move(text: &str) -> String {
    text.replace(' ', ",")
}

pub fn move_of_word(word: &str) -> String {
    word.replace(',', " ")
}
