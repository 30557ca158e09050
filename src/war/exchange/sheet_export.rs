//! Writing sheets of armies and factions.

use super::cells;
use super::columns::{Column, SheetKind};
use crate::war::{Term, War};

pub const TEMPLATE: &str = "name,classId,size,str,faction,notes,doctrines\r\n\
    Ford Guard,pikes,150,60,River League,\"Holds the crossing, at any price\",heavy_protection\r\n\
    Ember Bows,archers,100,70,River League,,anti_air;elemental_ammunition:fire\r\n\
    The Unburied,undead,200,50,Hollow Crown,,";

fn write(columns: &[Column], rows: impl Iterator<Item = Vec<String>>) -> String {
    let header = columns.iter().map(|column| column.header().into());
    cells::write(std::iter::once(header.collect()).chain(rows))
}

fn army_columns(with_own_classes: bool) -> &'static [Column] {
    let all = SheetKind::Armies.columns();
    &all[..all.len() - usize::from(!with_own_classes)]
}

/// Any other header with no rows is more likely a slip than an empty list.
pub fn is_of_an_empty_war(text: &str) -> bool {
    let (armies, factions) = (
        [true, false].map(army_columns),
        SheetKind::Factions.columns(),
    );
    let mut headers = armies.into_iter().chain([factions]);
    headers.any(|columns| text == write(columns, std::iter::empty()))
}

pub fn armies(war: &War) -> String {
    let has_own_classes = !war.classes.added.is_empty();
    let rows = war.armies.iter().map(|army| {
        let class = war.classes.get(&army.class);
        let doctrines = army.doctrines.iter().map(|training| training.id());
        let numbers = [army.size, army.str, army.original_size, army.original_str];
        let own_class = class.like.as_ref().map_or("", |_| class.id.as_str());
        let mut row = vec![army.name.clone(), class.built_in().id.as_str().into()];
        row.extend(numbers.map(|number| number.to_string()));
        row.extend([
            army.faction.clone(),
            army.notes.clone(),
            doctrines.collect::<Vec<_>>().join(";"),
        ]);
        row.extend(has_own_classes.then(|| own_class.into()));
        row
    });
    write(army_columns(has_own_classes), rows)
}

pub fn factions(war: &War) -> String {
    let rows = war.factions.iter().map(|faction| {
        vec![
            faction.name.clone(),
            faction.relation.id().into(),
            faction.notes.clone(),
        ]
    });
    write(SheetKind::Factions.columns(), rows)
}
