//! A game as it is sent to a job, with the parts that a save leaves out.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Campaign, CommanderId, Fog};

/// Only its [`Tally`](super::Tally), which no rule reads, is left behind.
#[derive(Serialize, Deserialize)]
pub struct Whole(#[serde(with = "self")] pub Campaign);

pub fn serialize<S: Serializer>(campaign: &Campaign, serializer: S) -> Result<S::Ok, S::Error> {
    let provinces = campaign.provinces.iter();
    let present: Vec<_> = provinces.map(|province| &province.commanders).collect();
    (campaign, &campaign.fog, present).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Campaign, D::Error> {
    let (mut campaign, fog, present) =
        <(Campaign, Option<Fog>, Vec<Vec<CommanderId>>)>::deserialize(deserializer)?;
    campaign.fog = fog;
    for (province, commanders) in campaign.provinces.iter_mut().zip(present) {
        province.commanders = commanders;
    }
    Ok(campaign)
}
