//! Packed events name no variant or field, so these tests notice when a type's order changes.

use serde::de::value::Error;
use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor};

use super::Replay;
use super::tests::entries;
use crate::battle::magic::{
    CastCost, MagicChance, MagicEvent, Path, Refusal, School, SpareGems, SpellLook,
};
use crate::battle::*;
use crate::files::Source;

#[test]
fn a_packed_replay_holds_the_same_events_as_the_json_that_it_was_made_from() {
    let [named, packed] = [3, 4].map(|version| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/battle");
        let source = Source::read(format!("{folder}/replay-v{version}.ron").as_ref()).unwrap();
        Replay::open(&source).unwrap().0
    });
    assert!(entries(&packed) == entries(&named));
}

/// Refuses every value, with the names that its type offered as the error.
struct NameProbe;

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for NameProbe {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("neither a struct nor an enum"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        fields: Names,
        _: V,
    ) -> Result<V::Value, Error> {
        Err(Error::custom(format!("{name}: {}", fields.join(" "))))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &str,
        variants: Names,
        _: V,
    ) -> Result<V::Value, Error> {
        Err(Error::custom(format!("{name}: {}", variants.join(" "))))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}

fn names_of<T: DeserializeOwned>() -> String {
    T::deserialize(NameProbe).err().unwrap().to_string()
}

/// The fixture cannot hold every kind of event, so the whole order is listed as well.
#[test]
fn every_type_in_an_event_keeps_its_stored_order() {
    macro_rules! names_of {
        ($($stored:ty)+) => { [$(names_of::<$stored>()),+] };
    }
    let found = names_of! {
        Event Affliction ArmyStrength Arrival Blast BoonChange Cause Chance Cloud Condition Contest ContestKind
        DamageKind Effect Flight HarmSource Hit Hurt Light Location MissileRoll MoraleCheck MoraleTrigger
        MoveKind Origin Rout RoutCause Score ScoreLabel Side Square Strike Weather Wound WoundChange
        MagicEvent CastCost MagicChance Path Refusal School SpareGems SpellLook
    };
    assert_eq!(
        found[..],
        include_str!("stored_order.txt").lines().collect::<Vec<_>>(),
        "add a new variant at the end of its enum and of its line; anything else is a new format"
    );
}
