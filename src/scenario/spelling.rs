//! Small edits to RON text that leave the rest as typed, such as respelling a field typed in another letter case.

use std::ops::Range;

use crate::games::names::key;

/// An identifier outside strings and comments.
pub struct Word {
    pub span: Range<usize>,
    /// Whether a colon follows it.
    pub is_field: bool,
}

pub fn words(text: &str) -> impl Iterator<Item = Word> {
    let spans = tokens(text).filter_map(|(span, is_word)| is_word.then_some(span));
    spans.map(|span| Word { is_field: text[span.end..].trim_start().starts_with(':'), span })
}

fn tokens(text: &str) -> impl Iterator<Item = (Range<usize>, bool)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, (length, is_word)) = (at, token(&text[at..]));
        at += length;
        (length > 0).then_some((start..at, is_word))
    })
}

/// The length of the token at the start of `rest`, and whether it is a word.
fn token(rest: &str) -> (usize, bool) {
    let through = |from: usize, end: &str| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    if let Some(after) = rest.strip_prefix('r') {
        let hashes = after.len() - after.trim_start_matches('#').len();
        if after[hashes..].starts_with('"') {
            return (through(hashes + 2, &format!("\"{}", &after[..hashes])), false);
        }
    }
    match rest.chars().next() {
        Some('/') if rest.starts_with("//") => (through(2, "\n"), false),
        Some('/') if rest.starts_with("/*") => (through(2, "*/"), false),
        Some('"') => {
            let mut escaped = false;
            let end = rest[1..].find(|c| {
                let closes = c == '"' && !escaped;
                escaped = c == '\\' && !escaped;
                closes
            });
            (end.map_or(rest.len(), |at| at + 2), false)
        }
        Some(c) if in_word(c) => (rest.find(|c| !in_word(c)).unwrap_or(rest.len()), true),
        other => (other.map_or(0, char::len_utf8), false),
    }
}

/// The text with every field (or every other word) that is one of `proper` but for case and underscores spelt properly.
pub fn respelt(text: &str, proper: &[&str], fields: bool) -> String {
    let keys: Vec<String> = proper.iter().map(|name| key(name)).collect();
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for word in words(text).filter(|word| word.is_field == fields) {
        let typed = key(&text[word.span.clone()]);
        if let Some(index) = keys.iter().position(|key| *key == typed) {
            result.push_str(&text[copied..word.span.start]);
            result.push_str(proper[index]);
            copied = word.span.end;
        }
    }
    result + &text[copied..]
}

/// The text with plain spaces for the no-break ones that web pages and chats indent with.
pub fn with_plain_spaces(text: &str) -> String {
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
    tokens(text).map(|(span, _)| &text[span]).map(|it| if it.starts_with(is_odd_space) { " " } else { it }).collect()
}

/// The text with a field of its outermost struct set to `value`. The old value, if any, must be one word or string.
pub fn with_field(text: &str, field: &str, value: &str) -> Option<String> {
    let is_code = |token: &str| !token.starts_with('/') && !token.trim().is_empty();
    let mut code = tokens(text).map(|(span, _)| span).filter(|span| is_code(&text[span.clone()]));
    // A header, `#![enable(…)]`, has brackets of its own.
    let (mut depth, mut opening) = (0, None);
    while let Some(span) = code.next() {
        match &text[span.clone()] {
            "(" if depth == 0 => (depth, opening) = (1, Some(span.end)),
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            word if depth == 1 && word.eq_ignore_ascii_case(field) => {
                let old = code.nth(1)?;
                return Some([&text[..old.start], value, &text[old.end..]].concat());
            }
            _ => {}
        }
    }
    let (before, after) = text.split_at(opening?);
    Some(format!("{before}\n    {field}: {value},{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_and_comments_keep_their_spelling() {
        let text = r##"(NAME: "a \" NAME: \\", /* NAME: */ Name : r#"" NAME:"#, x: NAME) // NAME:"##;
        let fixed = r##"(name: "a \" NAME: \\", /* NAME: */ name : r#"" NAME:"#, x: NAME) // NAME:"##;
        assert_eq!(respelt(text, &["name"], true), fixed);
    }
}
