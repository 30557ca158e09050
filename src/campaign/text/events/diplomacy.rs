//! The news of treaties in words.

use crate::campaign::event::DiplomacyEvent;
use crate::campaign::state::{Campaign, DISGRACE_MONTHS, Offer, RealmId, Treaty};
use crate::campaign::text::treaties::{treaty_noun, treaty_term};

pub(super) fn diplomacy_event(campaign: &Campaign, event: &DiplomacyEvent) -> String {
    let nation = |realm: RealmId| &campaign[realm].nation;
    let between = |treaty: &Treaty| {
        let [one, other] = treaty.parties.map(nation);
        format!("{} between {one} and {other}", treaty_noun(treaty.kind))
    };
    match event {
        DiplomacyEvent::Offered(Offer { from, to, kind }) => format!(
            "{} offers {} a {}. The offer lapses unless it is accepted this month.",
            nation(*from),
            nation(*to),
            treaty_noun(*kind)
        ),
        DiplomacyEvent::Declined(Offer { from, to, kind }) => format!(
            "{} did not accept the {} that {} offered.",
            nation(*to),
            treaty_noun(*kind),
            nation(*from)
        ),
        DiplomacyEvent::Signed(treaty) => {
            format!("A {} is signed. {}", between(treaty), treaty_term(treaty))
        }
        DiplomacyEvent::NoticeGiven { by, treaty } => format!(
            "{} has given notice on the {}. {}",
            nation(*by),
            between(treaty),
            treaty_term(treaty)
        ),
        DiplomacyEvent::LastMonth(treaty) => {
            format!("This is the last month of the {}.", between(treaty))
        }
        DiplomacyEvent::Ended(treaty) => format!(
            "The {} has ended. Either may attack from this month.",
            between(treaty)
        ),
        DiplomacyEvent::Broken(betrayal) => format!(
            "{} has broken its {} with {}. Unrest rises by {} in all its provinces, and it is an \
             oathbreaker for {DISGRACE_MONTHS} months.",
            nation(betrayal.by),
            treaty_noun(betrayal.kind),
            nation(betrayal.against),
            betrayal.kind.unrest()
        ),
        DiplomacyEvent::GaveWay {
            commander,
            province,
            partner,
        } => format!(
            "{} halted short of {}, to keep the treaty: a stronger army of {} was marching there too.",
            campaign[*commander].name,
            campaign[*province].name,
            nation(*partner)
        ),
        DiplomacyEvent::HandedOver(realm) => format!(
            "The ruler of {} has stepped down, and the computer rules it now.",
            nation(*realm)
        ),
    }
}
