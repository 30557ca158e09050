//! One list of abilities that gives their spelling in files, their help, and their sum.

/// Declares an enum of abilities with values, its twin without them, and the totals of them all. Each
/// ability's comment is the players' help.
macro_rules! abilities {
    (
        $(#[$valued_doc:meta])* $valued:ident,
        $(#[$bare_doc:meta])* $bare:ident,
        $(#[$totals_doc:meta])* $totals:ident;
        flags { $(#[doc = $flag_help:literal] $flag:ident,)+ }
        summed { $(#[doc = $sum_help:literal] $sum:ident,)* }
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

            /// What it does, for a tooltip. "n" is its value.
            pub fn help(self) -> &'static str {
                match self {
                    $(Self::$flag => $flag_help,)+
                    $(Self::$sum => $sum_help,)*
                    $(Self::$best => $best_help,)*
                }
                .trim_start()
            }
        }

        impl $totals {
            pub fn of(&self, ability: $bare) -> i32 {
                self.0[ability as usize].into()
            }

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
