//! A size or a STR, as people and spreadsheets write it.

use super::excerpt;
use crate::war::MAX_STAT;

const THOUSANDS_MARKS: [char; 7] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’'];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NumberError {
    #[error("a whole number is needed, but there is nothing")]
    Empty,
    #[error("\"{0}\" is not a whole number")]
    NotWhole(String),
    #[error("\"{text}\" could mean {thousands} or {fraction}; write it with no point")]
    TwoReadings {
        text: String,
        thousands: String,
        fraction: String,
    },
    #[error("{0} is below 0")]
    Negative(String),
    #[error("{0} is above the limit of {MAX_STAT}")]
    TooLarge(String),
}

/// Reads `1200`, `1200.0`, `1,200`, `1 200` or `1.200,00`, but not `1.200`.
pub fn parse_stat(text: &str) -> Result<u32, NumberError> {
    let text = text.trim();
    if text.is_empty() {
        return Err(NumberError::Empty);
    }
    let unsigned = text.strip_prefix(['-', '−']).unwrap_or(text);
    let digits = match (without_thousands(unsigned), unsigned.split_once('.')) {
        (Some(thousands), Some((_, decimals))) if decimals.len() == 3 => {
            return Err(NumberError::TwoReadings {
                text: text.into(),
                thousands,
                fraction: unsigned.trim_end_matches('0').trim_end_matches('.').into(),
            });
        }
        (Some(digits), _) => Some(digits),
        (None, _) => without_decimals(unsigned),
    };
    match digits.map(|digits| digits.parse::<u32>()) {
        None => Err(NumberError::NotWhole(excerpt(text))),
        Some(Ok(0)) => Ok(0),
        Some(_) if unsigned != text => Err(NumberError::Negative(excerpt(text))),
        Some(Ok(number)) if number <= MAX_STAT => Ok(number),
        Some(_) => Err(NumberError::TooLarge(excerpt(text))),
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of a number that is plain, or in threes with one kind of mark between.
fn without_thousands(text: &str) -> Option<String> {
    let Some(mark) = text.chars().find(|mark| THOUSANDS_MARKS.contains(mark)) else {
        return is_digits(text).then(|| text.into());
    };
    let mut groups = text.split(mark);
    let first = groups.next()?;
    let is_grouped = is_digits(first)
        && first.len() <= 3
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group));
    is_grouped.then(|| text.replace(mark, ""))
}

/// The digits of a number whose decimals are all 0.
fn without_decimals(text: &str) -> Option<String> {
    let (whole, decimals) = text.split_at(text.rfind(['.', ','])?);
    let (point, zeros) = decimals.split_at(1);
    let is_whole = !whole.contains(point) && zeros.bytes().all(|byte| byte == b'0');
    without_thousands(whole).filter(|_| is_whole)
}
