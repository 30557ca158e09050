//! Checks every id and number in a game, wherever in the state it is kept.
//!
//! The walk is a serializer that writes nothing, so a field that is added to the state is checked
//! without anyone having to remember it. Ids tell it their type by name (see `content/typed_id.rs`).

use std::fmt::Display;

use serde::ser::{self, Serialize, Serializer};

use crate::campaign::content::Checker;
use crate::campaign::content::UnitName;
use crate::campaign::state::{Campaign, MAX_STORED_NUMBER, ProvinceId, RealmId};
use crate::files::unknown_name;

pub(super) fn walk(game: &Campaign, checker: &mut Checker) {
    let mut walker = Walker {
        game,
        meaning: "",
        trail: Vec::new(),
    };
    if let Err(WalkError(cause)) = game.serialize(&mut walker) {
        refuse_under(&walker.trail, &cause, checker);
    }
}

fn refuse_under(trail: &[&str], cause: &str, checker: &mut Checker) {
    match trail {
        [] => checker.refuse(cause),
        [field, rest @ ..] => checker.at(field, |checker| refuse_under(rest, cause, checker)),
    }
}

struct Walker<'a> {
    game: &'a Campaign,
    /// The name of the newtype that the next value fills.
    meaning: &'static str,
    /// The fields that lead to where it is, or to where it stopped.
    trail: Vec<&'static str>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WalkError(String);

type WalkResult = Result<(), WalkError>;

impl ser::Error for WalkError {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

impl Walker<'_> {
    fn number(&mut self, number: i64) -> WalkResult {
        let (what, count) = match std::mem::take(&mut self.meaning) {
            ProvinceId::TYPE_NAME => ("province", self.game.provinces.len()),
            RealmId::TYPE_NAME => ("realm", self.game.realms.len()),
            _ if number.unsigned_abs() <= MAX_STORED_NUMBER as u64 => return Ok(()),
            _ => return Err(WalkError(format!("the number {number} is out of range"))),
        };
        match usize::try_from(number) {
            Ok(index) if index < count => Ok(()),
            _ => Err(WalkError(format!("there is no {what} {number}"))),
        }
    }

    fn field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> WalkResult {
        // The rules have an audit of their own.
        if self.trail.is_empty() && name == "rules" {
            return Ok(());
        }
        self.trail.push(name);
        value.serialize(&mut *self)?;
        self.trail.pop();
        Ok(())
    }
}

/// Methods of [`Serializer`] that all do the same, each with the types of its arguments.
macro_rules! alike {
    (numbers: $($method:ident($number:ty))+) => {$(
        fn $method(self, number: $number) -> WalkResult {
            self.number(number.into())
        }
    )+};
    (passed: $($method:ident($($argument:ty),*))+) => {$(
        fn $method(self, $(_: $argument),*) -> WalkResult {
            Ok(())
        }
    )+};
    (opened: $($method:ident($($argument:ty),*) -> $compound:ident)+) => {$(
        type $compound = Self;

        fn $method(self, $(_: $argument),*) -> Result<Self, WalkError> {
            Ok(self)
        }
    )+};
}

type Name = &'static str;

impl Serializer for &mut Walker<'_> {
    type Ok = ();
    type Error = WalkError;

    alike! { numbers:
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32)
    }
    alike! { passed:
        serialize_bool(bool) serialize_f32(f32)
        serialize_f64(f64) serialize_char(char) serialize_bytes(&[u8]) serialize_none()
        serialize_unit() serialize_unit_struct(Name) serialize_unit_variant(Name, u32, Name)
    }
    alike! { opened:
        serialize_seq(Option<usize>) -> SerializeSeq
        serialize_tuple(usize) -> SerializeTuple
        serialize_tuple_struct(Name, usize) -> SerializeTupleStruct
        serialize_tuple_variant(Name, u32, Name, usize) -> SerializeTupleVariant
        serialize_map(Option<usize>) -> SerializeMap
        serialize_struct(Name, usize) -> SerializeStruct
        serialize_struct_variant(Name, u32, Name, usize) -> SerializeStructVariant
    }

    fn serialize_u64(self, number: u64) -> WalkResult {
        // Random bits can be anything. Any other such number is a count or a place in a list.
        if matches!(self.trail[..], ["dice", ..] | [.., "seed"]) {
            return Ok(());
        }
        self.number(i64::try_from(number).unwrap_or(i64::MAX))
    }

    fn serialize_str(self, text: &str) -> WalkResult {
        let units = &self.game.rules.roster.units;
        if std::mem::take(&mut self.meaning) == UnitName::TYPE_NAME && !units.contains_key(text) {
            return Err(WalkError(unknown_name("unit", text, units.keys())));
        }
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> WalkResult {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> WalkResult {
        self.meaning = name;
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        _: Name,
        value: &T,
    ) -> WalkResult {
        value.serialize(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The parts of a compound value are walked in turn.
macro_rules! compounds {
    ([$($compound:ident: $($method:ident),+;)+] [$($record:ident),+]) => {
        $(impl ser::$compound for &mut Walker<'_> {
            type Ok = ();
            type Error = WalkError;

            $(fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> WalkResult {
                value.serialize(&mut **self)
            })+

            fn end(self) -> WalkResult {
                Ok(())
            }
        })+
        $(impl ser::$record for &mut Walker<'_> {
            type Ok = ();
            type Error = WalkError;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: Name, value: &T) -> WalkResult {
                self.field(name, value)
            }

            fn end(self) -> WalkResult {
                Ok(())
            }
        })+
    };
}

compounds! {
    [
        SerializeSeq: serialize_element;
        SerializeTuple: serialize_element;
        SerializeTupleStruct: serialize_field;
        SerializeTupleVariant: serialize_field;
        SerializeMap: serialize_key, serialize_value;
    ]
    [SerializeStruct, SerializeStructVariant]
}
