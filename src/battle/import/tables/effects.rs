//! The tables of what weapons and spells do, whose 64-bit masks a spreadsheet can spoil.

use std::collections::{BTreeSet, HashMap};

use super::Reader;
use super::rows::{Row, Table};
use crate::battle::import::catalogue::Id;
use crate::battle::import::content::{Effect, Mask};
use crate::files::LoadError;

/// The digits that a spreadsheet keeps of a number.
const KEPT_DIGITS: u32 = 15;
const MASK_COLUMNS: [&str; 2] = ["modifiers_mask", "raw_argument"];

/// Each effect by its record, or why that row could not be read.
pub struct Effects {
    table: &'static str,
    records: HashMap<Id, Result<Effect, LoadError>>,
}

impl Effects {
    /// The effect that a weapon's or a spell's row names.
    pub fn of(&self, row: Row) -> Result<Effect, LoadError> {
        let record = row.number("effect_record_id")?;
        let missing = || row.error(format!("effect {record} is missing from {}", self.table));
        let effect = self.records.get(&record).cloned();
        effect.unwrap_or_else(|| Err(missing()))
    }
}

impl Reader<'_> {
    pub(super) fn effects(
        &mut self,
        name: &'static str,
        own_columns: &str,
    ) -> Result<Effects, LoadError> {
        let shared = "record_id effect_number raw_argument modifiers_mask range_base area_base";
        let table = self.table(name, &format!("{shared} {own_columns}"))?;
        refuse_rounded_masks(&table)?;
        let record = |row: Row| Ok((row.number("record_id")?, effect(row)));
        Ok(Effects {
            table: name,
            records: table.rows().map(record).collect::<Result<_, _>>()?,
        })
    }
}

fn is_ritual(row: Row) -> bool {
    row.number("ritual") == Ok(1) || row.number("effect_number").is_ok_and(|it| it >= 10_000)
}

fn effect(row: Row) -> Result<Effect, LoadError> {
    // No battle reads a ritual's numbers, unless a mod makes a battle spell of it.
    let number = |column| match row.number(column) {
        Err(_) if is_ritual(row) => Ok(0),
        number => number,
    };
    let mut effect = Effect {
        argument: number("raw_argument")?,
        modifiers: Mask(number("modifiers_mask")?),
        range: number("range_base")?,
        range_per_level: number("range_per_level")?,
        strength_divisor: number("range_strength_divisor")?,
        area: number("area_base")?,
        area_per_level: number("area_per_level")?,
        percent_of_field: number("area_battlefield_pct")?,
        ..Effect::default()
    };
    effect.set_number(number("effect_number")?);
    effect.is_ritual = is_ritual(row);
    effect.cloud_rounds = effect.cloud_rounds.max(number("duration")?);
    Ok(effect)
}

/// A rounded mask is still a number, with other bits. One alone may end in zeros by chance, so it
/// is the table as a whole that gives the rounding away.
fn refuse_rounded_masks(table: &Table) -> Result<(), LoadError> {
    /// So many zeros, or long masks without their lowest bits, do not come by chance.
    const TELLING_ZEROS: u32 = 3;
    const TELLING_MASKS: usize = 8;
    const REMEDY: &str = "use the table as it was downloaded, without saving it from a spreadsheet";
    let (mut long, mut first) = (BTreeSet::new(), None);
    for row in table.rows().filter(|&row| !is_ritual(row)) {
        for column in MASK_COLUMNS {
            match row.number(column) {
                Ok(mask) if mask.unsigned_abs() >= 10_u64.pow(KEPT_DIGITS) => {
                    long.insert(mask.unsigned_abs());
                    first.get_or_insert(row);
                }
                Err(mut error) if row.text(column).to_lowercase().contains("e+") => {
                    error.cause += &format!(": it has been rounded; {REMEDY}");
                    return Err(error);
                }
                _ => {}
            }
        }
    }
    let lost_digits = |mask: &u64| mask.ilog10() + 1 - KEPT_DIGITS;
    let ends_in_zeros = |mask: &u64| mask.is_multiple_of(10_u64.pow(lost_digits(mask)));
    let by_digits = long.iter().all(ends_in_zeros)
        && long.iter().map(lost_digits).sum::<u32>() >= TELLING_ZEROS;
    let longest = long.range(1 << 60..);
    let fits_a_float = |mask: &u64| *mask as f64 as u64 == *mask;
    let by_float = longest.clone().count() >= TELLING_MASKS && longest.clone().all(fits_a_float);
    match first.filter(|_| by_digits || by_float) {
        Some(row) => Err(row.error(format!(
            "this table's long masks have been rounded, which changes their meaning; {REMEDY}"
        ))),
        None => Ok(()),
    }
}
