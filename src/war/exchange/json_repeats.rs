//! Naming the keys that a JSON object gives twice, since a parsed value holds only the last.

use std::collections::HashSet;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{PassedOver, excerpt};

pub fn name(text: &str, rest: &mut PassedOver) -> serde_json::Result<()> {
    let place = String::new();
    (&mut Walk { place, rest }).deserialize(&mut serde_json::Deserializer::from_str(text))
}

struct Walk<'a> {
    /// The path of the value that is being read.
    place: String,
    rest: &'a mut PassedOver,
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        value.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let (mut seen, start) = (HashSet::new(), self.place.len());
        while let Some(key) = object.next_key::<String>()? {
            if start > 0 {
                self.place.push('.');
            }
            self.place.push_str(&excerpt(&key));
            if !seen.insert(key) {
                let place = &self.place;
                self.rest
                    .add(|| format!("the earlier value of {place}, which is given twice"));
            }
            object.next_value_seed(&mut *self)?;
            self.place.truncate(start);
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let start = self.place.len();
        for index in 0_usize.. {
            self.place.push_str(&format!("[{index}]"));
            let item = list.next_element_seed(&mut *self)?;
            self.place.truncate(start);
            if item.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        Ok(())
    }
}
