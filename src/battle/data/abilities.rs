//! One list of abilities that gives their spelling in files, their help, and their sum.

/// Declares an enum of abilities with values, its twin without them, and the totals of them all. Each
/// ability's comment is the players' help, in which "n" is its value. After `or` comes the help for a
/// value below 0, if the comment would not read well with one.
macro_rules! abilities {
    (
        $(#[$valued_doc:meta])* $valued:ident,
        $(#[$bare_doc:meta])* $bare:ident,
        $(#[$totals_doc:meta])* $totals:ident;
        flags { $(#[doc = $flag_help:literal] $flag:ident,)+ }
        summed { $(#[doc = $sum_help:literal] $sum:ident $(or $opposite:literal)?,)* }
        best { $(#[doc = $best_help:literal] $best:ident,)* }
    ) => {
        $(#[$valued_doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $valued {
            $(#[doc = $flag_help] $flag,)+
            $(#[doc = $sum_help] $sum(i16),)*
            $(#[doc = $best_help] $best(i16),)*
        }

        $(#[$bare_doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[derive(strum::EnumCount, strum::IntoStaticStr, strum::VariantArray)]
        pub enum $bare {
            $($flag,)+
            $($sum,)*
            $($best,)*
        }

        $(#[$totals_doc])*
        #[derive(Clone, Debug)]
        pub struct $totals([i16; <$bare as strum::EnumCount>::COUNT]);

        impl $valued {
            /// The ability and its value, which is 1 for a flag.
            pub fn parts(self) -> ($bare, i16) {
                match self {
                    $(Self::$flag => ($bare::$flag, 1),)+
                    $(Self::$sum(value) => ($bare::$sum, value),)*
                    $(Self::$best(value) => ($bare::$best, value),)*
                }
            }

            pub fn ability(self) -> $bare {
                self.parts().0
            }

            /// As a card shows it: "Mounted", "Fire resistance 15".
            pub fn label(self) -> String {
                let (ability, value) = self.parts();
                let name = $crate::text::Label::label(&ability);
                if ability.is_flag() { name } else { format!("{name} {value}") }
            }

            /// What it does at this value: "Turns away 80% of missiles."
            pub fn help(self) -> String {
                let (ability, value) = self.parts();
                let value = i32::from(value);
                match ability.opposite_wording() {
                    Some(wording) if value < 0 => $crate::battle::with_value(wording, -value),
                    _ => $crate::battle::with_value(ability.wording(), value),
                }
            }
        }

        impl $bare {
            /// The ability with this value, which a flag ignores.
            pub fn at(self, value: i16) -> $valued {
                match self {
                    $(Self::$flag => $valued::$flag,)+
                    $(Self::$sum => $valued::$sum(value),)*
                    $(Self::$best => $valued::$best(value),)*
                }
            }

            pub fn is_flag(self) -> bool {
                matches!(self, $(Self::$flag)|+)
            }

            /// Whether values from several sources add up. Otherwise the best counts.
            fn is_summed(self) -> bool {
                match self {
                    $(Self::$sum => true,)*
                    _ => false,
                }
            }

            /// What it does, for where no value is known.
            pub fn help(self) -> String {
                match self.wording() {
                    wording if self.at(0).help() == wording => wording.to_owned(),
                    wording => format!("With a value of n: {wording}"),
                }
            }

            fn opposite_wording(self) -> Option<&'static str> {
                match self {
                    $($(Self::$sum => Some($opposite),)?)*
                    _ => None,
                }
            }

            fn wording(self) -> &'static str {
                match self {
                    $(Self::$flag => $flag_help,)+
                    $(Self::$sum => $sum_help,)*
                    $(Self::$best => $best_help,)*
                }
                .trim_start()
            }
        }

        impl $totals {
            #[inline]
            pub fn of(&self, ability: $bare) -> i32 {
                self.0[ability as usize].into()
            }

            #[inline]
            pub fn has(&self, ability: $bare) -> bool {
                self.of(ability) > 0
            }

            pub fn add(&mut self, gained: $valued) {
                let (ability, value) = gained.parts();
                let held = &mut self.0[ability as usize];
                *held = if ability.is_summed() {
                    held.saturating_add(value)
                } else {
                    value.max(*held)
                };
            }

            /// Every ability whose value is not 0.
            pub fn iter(&self) -> impl Iterator<Item = $valued> {
                let values = <$bare as strum::VariantArray>::VARIANTS.iter().zip(self.0);
                values
                    .filter(|&(_, value)| value != 0)
                    .map(|(ability, value)| ability.at(value))
            }
        }

        impl FromIterator<$valued> for $totals {
            fn from_iter<I: IntoIterator<Item = $valued>>(gains: I) -> Self {
                let mut totals = Self([0; <$bare as strum::EnumCount>::COUNT]);
                gains.into_iter().for_each(|gained| totals.add(gained));
                totals
            }
        }
    };
}

pub(crate) use abilities;

/// An ability's help with `value` for each "n", and any sum that it is part of worked out.
pub fn with_value(wording: &str, value: i32) -> String {
    let mut is_after_one = false;
    let words = wording.split(' ').map(|word| {
        let (term, tail) = word.split_at(word.trim_end_matches(['%', '.', ',', ';', ':']).len());
        let number = worked_out(term, value);
        let is_noun = term.ends_with('s') && !["is", "less"].contains(&term);
        let is_singular = is_after_one && is_noun;
        is_after_one = (is_after_one && term == "more") || (number == "1" && tail.is_empty());
        match is_singular {
            true => format!("{}{tail}", &term[..term.len() - 1]),
            false => format!("{number}{tail}"),
        }
    });
    crate::text::joined(words, " ")
}

/// The value of a term such as "+n", "10+n" or "n/2". Any other word is left as it is.
fn worked_out(term: &str, value: i32) -> String {
    let number = |digits: Option<&str>| digits?.parse::<i32>().ok();
    if let Some(base) = number(term.strip_suffix("+n").or(term.strip_prefix("n+"))) {
        return (base + value).to_string();
    }
    if let Some(parts) = number(term.strip_prefix("n/")) {
        return (f64::from(value) / f64::from(parts)).to_string();
    }
    match term {
        "n" => value.to_string(),
        "+n" => format!("{value:+}"),
        "-n" => format!("{:+}", -value),
        word => word.to_owned(),
    }
}
