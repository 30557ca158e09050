//! Numbers as people write them.

/// A whole number with commas between its thousands.
pub fn thousands(number: impl Into<i64>) -> String {
    let mut text = number.into().to_string();
    let first_digit = usize::from(text.starts_with('-'));
    for place in (first_digit + 1..=text.len().saturating_sub(3))
        .rev()
        .step_by(3)
    {
        text.insert(place, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::thousands;

    #[test]
    fn commas_part_the_thousands_and_never_follow_a_sign() {
        let written = [0, 999, 1000, -999, -123_456, 1_234_567].map(thousands);
        assert_eq!(
            written,
            ["0", "999", "1,000", "-999", "-123,456", "1,234,567"]
        );
    }
}
