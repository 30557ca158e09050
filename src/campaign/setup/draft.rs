//! A game that has yet to begin, as it is kept on disk while its players choose.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::choices::GameSetup;
use crate::battle::magic::MAX_GOD_LEVEL;
use crate::campaign::content::{God, Rules, Scale};
use crate::campaign::map::{MAX_INDEPENDENTS, Map};
use crate::campaign::refusal::{Refusal, SetupRefusal};
use crate::files::{Document, LoadError, Source};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "CampaignSetup", deny_unknown_fields)]
pub struct SetupDraft {
    version: u32,
    pub map: Map,
    /// With the gods that have been handed in.
    #[serde(rename = "terms")]
    pub setup: GameSetup,
    /// The seat whose god is being designed, and that design, which may not be legal yet.
    pub design: Option<(usize, God)>,
}

impl Document for SetupDraft {
    const KIND: &'static str = "CampaignSetup";
    const VERSION: u32 = 2;
}

impl SetupDraft {
    pub fn new(map: Map, setup: GameSetup) -> Self {
        Self {
            version: Self::VERSION,
            map,
            setup,
            design: None,
        }
    }

    /// Refuses only what the screens could not show. The rest is judged when the game begins.
    pub fn load(source: &Source, rules: &Rules) -> Result<Self, LoadError> {
        let draft = Self::parse(source)?;
        (draft.map.check(rules)).map_err(|problem| problem.locate(source))?;
        (draft.check(rules)).map_err(|refusal| source.error(refusal))?;
        Ok(draft)
    }

    fn check(&self, rules: &Rules) -> Result<(), Refusal> {
        self.setup.check_seats(&self.map, rules)?;
        let is_possible = (0..=MAX_INDEPENDENTS).contains(&self.setup.independents);
        Refusal::unless(is_possible, SetupRefusal::IndependentsOutOfRange)?;
        let Some((seat, god)) = &self.design else {
            return Ok(());
        };
        let player = self.setup.players.get(*seat);
        let is_human = player.is_some_and(|player| player.ruler.name().is_some());
        Refusal::unless(is_human, SetupRefusal::NotAHumansGod)?;
        let is_known = rules.data.god_forms.contains_key(&god.form)
            && (god.bless.iter()).all(|name| rules.roster.blessings.contains_key(name));
        Refusal::unless(is_known, SetupRefusal::UnknownFormOrBlessing)?;
        let steps = -Scale::MAX..=Scale::MAX;
        let is_in_range = (0..=God::MAX_DOMINION).contains(&god.dominion)
            && god.paths.iter().all(|(_, level)| level <= MAX_GOD_LEVEL)
            && (Scale::VARIANTS.iter()).all(|scale| steps.contains(&scale.of(god.scales)));
        Refusal::unless(is_in_range, SetupRefusal::GodOutOfRange)
    }
}
