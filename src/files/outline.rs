//! A quick pass over RON text, for what serde cannot tell: a file's kind and version before it is
//! parsed, a key that a map repeats, and the line on which a name stands.

use std::collections::HashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open(u8),
    Close,
    Colon,
    Comma,
    /// An identifier or a number.
    Word(&'a str),
    /// What stands between quotes, with its escapes as written.
    Text(&'a str),
}

/// The tokens of a text with their byte offsets. It never fails: the parser reports bad syntax.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The least nested `name` in the value that comes next: its offset, and the tokens after it.
    pub fn shallowest(&self, name: &str) -> Option<(usize, Self)> {
        let (mut tokens, mut depth) = (self.clone(), 0);
        let mut best = (usize::MAX, None);
        while let Some((at, token)) = tokens.next() {
            match token {
                Token::Comma | Token::Close if depth == 0 => break,
                Token::Open(_) => depth += 1,
                Token::Close => depth -= 1,
                Token::Word(text) | Token::Text(text) if text == name && depth < best.0 => {
                    best = (depth, Some((at, tokens.clone())));
                }
                _ => {}
            }
        }
        best.1
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Moves past the next `end` and returns what came before it.
    fn take_through(&mut self, end: &str) -> &'a str {
        let rest = &self.text[self.at..];
        let length = rest.find(end).unwrap_or(rest.len());
        self.at += (length + end.len()).min(rest.len());
        &rest[..length]
    }

    fn skip_block_comment(&mut self) {
        let mut depth = 0;
        loop {
            let (step, change) = match self.rest() {
                [] => return,
                [b'/', b'*', ..] => (2, 1),
                [b'*', b'/', ..] => (2, -1),
                _ => (1, 0),
            };
            self.at += step;
            depth += change;
            if depth == 0 {
                return;
            }
        }
    }

    fn quoted(&mut self, quote: u8) -> Token<'a> {
        let (bytes, start) = (self.text.as_bytes(), self.at + 1);
        let mut end = start;
        while end < bytes.len() && bytes[end] != quote {
            end += if bytes[end] == b'\\' { 2 } else { 1 };
        }
        self.at = (end + 1).min(bytes.len());
        Token::Text(&self.text[start..end.min(bytes.len())])
    }

    fn word_or_raw_text(&mut self) -> Token<'a> {
        let rest = self.rest();
        let hashes = rest[1..].iter().take_while(|&&byte| byte == b'#').count();
        if rest[0] == b'r' && rest.get(1 + hashes) == Some(&b'"') {
            self.at += hashes + 2;
            return Token::Text(self.take_through(&format!("\"{}", "#".repeat(hashes))));
        }
        let start = self.at;
        self.at += rest.iter().take_while(|&&byte| is_in_word(byte)).count();
        Token::Word(&self.text[start..self.at])
    }

    fn single(&mut self, token: Token<'a>) -> Token<'a> {
        self.at += 1;
        token
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_-+.".contains(&byte)
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let start = self.at;
            let token = match *self.rest() {
                [] => return None,
                [bracket @ (b'(' | b'[' | b'{'), ..] => self.single(Token::Open(bracket)),
                [b')' | b']' | b'}', ..] => self.single(Token::Close),
                [b':', ..] => self.single(Token::Colon),
                [b',', ..] => self.single(Token::Comma),
                [quote @ (b'"' | b'\''), ..] => self.quoted(quote),
                [byte, ..] if is_in_word(byte) => self.word_or_raw_text(),
                ref other => {
                    match other {
                        [b'/', b'/', ..] => _ = self.take_through("\n"),
                        [b'#', b'!', ..] => _ = self.take_through("]"),
                        [b'/', b'*', ..] => self.skip_block_comment(),
                        _ => self.at += 1,
                    }
                    continue;
                }
            };
            return Some((start, token));
        }
    }
}

/// The word that opens a document: `Chess` in `Chess(version: 1)`.
pub fn kind(text: &str) -> Option<&str> {
    let mut tokens = Tokens::new(text).map(|(_, token)| token);
    match (tokens.next()?, tokens.next()?) {
        (Token::Word(kind), Token::Open(b'(')) => Some(kind),
        _ => None,
    }
}

/// The first token of the value of one of the document's own fields.
pub fn top_field<'a>(text: &'a str, field: &str) -> Option<(usize, Token<'a>)> {
    let mut tokens = Tokens::new(text);
    let (mut depth, mut previous) = (0, Token::Comma);
    while let Some((_, token)) = tokens.next() {
        match token {
            Token::Open(_) => depth += 1,
            Token::Close => depth -= 1,
            Token::Colon if depth == 1 && previous == Token::Word(field) => return tokens.next(),
            _ => {}
        }
        previous = token;
    }
    None
}

/// A problem in the shape of a document.
pub enum ShapeProblem<'a> {
    RepeatedKey(&'a str),
    TooDeep,
    TooManyValues,
}

/// The first problem in `text`, with its byte offset.
pub fn first_shape_problem(
    text: &str,
    max_depth: usize,
    max_values: usize,
) -> Option<(usize, ShapeProblem<'_>)> {
    // For each open bracket, the keys seen so far if it is a map.
    let mut open: Vec<Option<HashSet<&str>>> = Vec::new();
    let mut previous = (0, Token::Comma);
    let mut values = 0;
    for (offset, token) in Tokens::new(text) {
        match (token, previous) {
            (Token::Open(_), _) if open.len() == max_depth => {
                return Some((offset, ShapeProblem::TooDeep));
            }
            (Token::Open(bracket), _) => open.push((bracket == b'{').then(HashSet::new)),
            (Token::Close, _) => _ = open.pop(),
            (Token::Comma, _) if values == max_values => {
                return Some((offset, ShapeProblem::TooManyValues));
            }
            (Token::Comma, _) => values += 1,
            (Token::Colon, (key_offset, Token::Word(key) | Token::Text(key))) => {
                if let Some(Some(keys)) = open.last_mut()
                    && !keys.insert(key)
                {
                    return Some((key_offset, ShapeProblem::RepeatedKey(key)));
                }
            }
            _ => {}
        }
        previous = (offset, token);
    }
    None
}
