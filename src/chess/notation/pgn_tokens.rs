//! The words and brackets of a PGN file.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// The value is as it stands between its quotes, escapes and all.
    Tag {
        name: &'a str,
        value: &'a str,
    },
    /// Without its number.
    Move(&'a str),
    /// A judgement such as `!?` or `+-`, or one that was given by its number, such as `$5`.
    Sign(&'a str),
    Comment(&'a str),
    StartVariation,
    EndVariation,
    Result(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TokenError {
    #[error("this comment is never closed with }}; the file may be cut off")]
    OpenComment,
    #[error("a tag is written [Name \"value\"], on one line")]
    BadTag,
    #[error("this {0} closes nothing")]
    Stray(char),
}

/// Each comes with the offset at which it starts.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    offset: usize,
}

/// Files that were joined together may have a byte order mark or an end-of-file mark in the middle.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{1a}')
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self { text, offset }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The text up to the first letter after the next that `ends` it.
    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.offset..];
        let mut letters = rest.char_indices().skip(1);
        let length = letters
            .find(|&(_, letter)| ends(letter))
            .map_or(rest.len(), |(at, _)| at);
        self.offset += length;
        &rest[..length]
    }

    fn take_line(&mut self) -> &'a str {
        self.take_until(|letter| matches!(letter, '\n' | '\r'))
    }

    fn tag(&mut self) -> Result<Token<'a>, TokenError> {
        let rest = &self.text[self.offset + 1..];
        let (name, rest) = rest.split_once('"').ok_or(TokenError::BadTag)?;
        // Exporters do not all escape quotes, so only one before the bracket ends the value.
        let mut letters = rest
            .char_indices()
            .take_while(|&(_, letter)| letter != '\n');
        let closes = |at: usize| rest[at + 1..].trim_start_matches(' ').starts_with(']');
        let (end, _) = letters
            .find(|&(at, letter)| letter == '"' && closes(at))
            .ok_or(TokenError::BadTag)?;
        let name = name.trim();
        if name.is_empty() || name.contains(char::is_whitespace) {
            return Err(TokenError::BadTag);
        }
        self.offset = self.text.len() - rest[end + 1..].trim_start_matches(' ').len() + 1;
        Ok(Token::Tag {
            name,
            value: &rest[..end],
        })
    }

    /// `None` for what means nothing, such as a move number.
    fn token(&mut self, first: char) -> Result<Option<Token<'a>>, TokenError> {
        let starts_line = self.text[..self.offset]
            .chars()
            .next_back()
            .is_none_or(|last| last == '\n');
        Ok(match first {
            '%' if starts_line => {
                self.take_line();
                None
            }
            ';' => Some(Token::Comment(&self.take_line()[1..])),
            '{' => {
                let comment = self.take_until(|letter| letter == '}');
                if self.offset == self.text.len() {
                    return Err(TokenError::OpenComment);
                }
                self.offset += 1;
                Some(Token::Comment(&comment[1..]))
            }
            '[' => Some(self.tag()?),
            '(' | ')' => {
                self.offset += 1;
                Some(if first == '(' {
                    Token::StartVariation
                } else {
                    Token::EndVariation
                })
            }
            '}' | ']' => return Err(TokenError::Stray(first)),
            _ => word(self.take_until(|letter| is_space(letter) || "{}()[];$".contains(letter))),
        })
    }
}

fn word(word: &str) -> Option<Token<'_>> {
    if ["1-0", "0-1", "1/2-1/2", "½-½", "1–0", "0–1", "½–½", "*"].contains(&word) {
        return Some(Token::Result(word));
    }
    // Castling may be written with zeros, which are then no move number.
    let after_digits = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered = after_digits.is_empty() || after_digits.starts_with(['.', '…']);
    match if is_numbered {
        after_digits.trim_start_matches(['.', '…'])
    } else {
        word
    } {
        "" | "e.p." => None,
        // The two spellings of a null move.
        "--" | "Z0" => Some(Token::Move("pass")),
        sign if sign.starts_with('$') || !sign.contains(char::is_alphanumeric) => {
            Some(Token::Sign(sign))
        }
        text => Some(Token::Move(text)),
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Result<Token<'a>, TokenError>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let rest = self.text[self.offset..].trim_start_matches(is_space);
            self.offset = self.text.len() - rest.len();
            let start = self.offset;
            if let Some(token) = self.token(rest.chars().next()?).transpose() {
                if token.is_err() {
                    self.offset = self.text.len();
                }
                return Some((start, token));
            }
        }
    }
}
