//! Names from the code as words on the screen.

/// An enum's variant in words: `HoldAndAttack` is "Hold and attack".
///
/// Renaming such a variant therefore changes what players read.
pub trait Label {
    fn label(&self) -> String;
}

impl<T> Label for T
where
    for<'a> &'a T: Into<&'static str>,
{
    fn label(&self) -> String {
        let mut words = String::new();
        for letter in Into::<&str>::into(self).chars() {
            if letter.is_uppercase() && !words.is_empty() {
                words.extend([' ', letter.to_ascii_lowercase()]);
            } else {
                words.push(letter);
            }
        }
        words
    }
}

/// `text` with a capital first letter, to open a sentence.
pub fn capitalised(text: impl AsRef<str>) -> String {
    let mut letters = text.as_ref().chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::{Label, capitalised};

    #[derive(strum::IntoStaticStr)]
    enum Order {
        HoldAndAttack,
    }

    #[test]
    fn only_the_first_word_has_a_capital() {
        assert_eq!(Order::HoldAndAttack.label(), "Hold and attack");
        assert_eq!(capitalised("éowyn rides"), "Éowyn rides");
        assert_eq!(capitalised(""), "");
    }
}
