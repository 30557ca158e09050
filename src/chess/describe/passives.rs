//! A sentence or two for each passive and immunity.

use crate::chess::rules::VALUE_CAP;
use crate::chess::{Action, Passive};
use crate::text::counted;

impl Passive {
    #[rustfmt::skip]
    pub fn sentence(&self) -> String {
        let lasting = |turns: &u8| counted(*turns, "turn");
        // The data counts complete moves; players count the move that they are on.
        let next = |complete: &u16| u32::from(*complete) + 1;
        match self {
            Self::StatusImmune => "Cannot be poisoned, frozen, petrified or compelled.".into(),
            Self::PoisonImmune => "Cannot be poisoned.".into(),
            Self::FreezeImmune => "Cannot be frozen.".into(),
            Self::PetrifyImmune => "Cannot be petrified.".into(),
            Self::CompelImmune => "Cannot be compelled.".into(),
            Self::MagicImmune => "Neither side's magic can target it, and marks spare it.".into(),
            Self::RangedImmune => "Neither side's ranged abilities can target it.".into(),
            Self::TriggerImmune => "Enemy triggers ignore it.".into(),
            Self::DisplacementImmune => "No other unit can push, pull, swap or teleport it. It can still castle.".into(),
            Self::MinionProof => "Enemy minions cannot target it, though their passives still reach it.".into(),
            Self::Transparent => "Blocks no line of either side, though it stops a push.".into(),
            Self::WaitsForFirstLoss => "Cannot move or attack until its side has a death square.".into(),
            Self::NoAttackBeforeMove { r#move } => format!("Cannot attack before move {}.", next(r#move)),
            Self::NoAttackOnLowerValue => "Cannot attack an enemy worth less than itself.".into(),
            Self::NoAttackInEnemyHalf => "Can attack only in its own half of the board.".into(),
            Self::CannotTargetPetrified => "Cannot target a petrified unit.".into(),
            Self::AugmentTeleportBesideRoyals => "Can teleport next to an allied King, Queen, Prince or Princess.".into(),
            Self::AugmentTeleportToDeathSquares => "Can teleport to any of its side's death squares.".into(),
            Self::AugmentStrikeChampions => format!("Can target an enemy champion anywhere. {}", Action::FreezeStrike.sentence()),
            Self::AugmentBringAllies { range } => format!("Can bring an allied minion or champion within {} to its anchor, by magic.", counted(*range, "square")),
            Self::AugmentRaiseSkeletons { range } => format!("Can use up one of its side's death squares within {}. {}", counted(*range, "square"), Action::SummonSkeleton.sentence()),
            Self::FreezesTargeter { turns } => format!("An enemy that targets it is frozen for {}.", lasting(turns)),
            Self::Reflect => "An enemy that kills, afflicts, pushes or transforms it suffers the same.".into(),
            Self::KillDestroysSelf => "Dies when it kills.".into(),
            Self::KillTransforms { into } => format!("When it kills, it becomes {}.", one(into)),
            Self::KillCrowns { morale } => format!("If it kills while its side has no King, it becomes King and its side gains {morale} morale."),
            Self::KillGainsValue { value } => format!("Each kill adds {value} to its value, up to {VALUE_CAP}."),
            Self::KillGainsHalfValue => "Each kill adds half the victim's value to its own, without limit.".into(),
            Self::KillLosesValue { value } => format!("Each kill takes {value} from its value."),
            Self::KillCostsMorale { morale } => format!("Each kill costs its own side {morale} morale."),
            Self::KillDrains { morale, value, self_if_no_king } => {
                let heir = if *self_if_no_king { ", or to its own if it has no King" } else { "" };
                format!("Each kill costs the enemy {morale} more morale, and adds {value} to its King's value{heir}.")
            }
            Self::ChampionKillSwapsWithKing => "When it kills a champion, it swaps squares with the enemy King.".into(),
            Self::ChampionKillDefects { morale } => format!("When it kills a champion, the enemy loses {morale} more morale and it joins them."),
            Self::MeleeKillAssimilates { value } => format!("A melee kill writes the victim's squares over its own and adds {value} to its value, up to {VALUE_CAP}."),
            Self::DeathPenalty { morale } => format!("Its side loses {morale} morale, on top of its value, if it dies or an ability transforms it."),
            Self::DeathCostsOpponent { morale } => format!("However it dies, the other side loses {morale} morale."),
            Self::MeleeDeathDestroysAttacker => "An enemy that kills it in melee dies too.".into(),
            Self::MeleeDeathPoisonsAttacker { max_value, turns } => format!("An enemy worth {max_value} or less that kills it in melee is poisoned, and dies in {}.", lasting(turns)),
            Self::DeathLeavesEgg { unit } => format!("Leaves {} where it dies, if the square is empty.", one(unit)),
            Self::DeathSplash { turns, distance } => format!("When it dies, adjacent enemies are pushed {} away and frozen for {}.", counted(*distance, "square"), lasting(turns)),
            Self::DeathEnchantsMinions { turns } => format!("When it dies, all allied minions are enchanted for {}.", lasting(turns)),
            Self::DeathEnchantsAdjacentChampions { turns } => format!("When it dies, adjacent allied champions are enchanted for {}.", lasting(turns)),
            Self::DeathGivesKingHalfValue => "When it dies, its King gains half its value.".into(),
            Self::EnemyDeathAdvances => "Steps forward, if it can, each time an enemy dies.".into(),
            Self::AllyDeathLosesValue { value } => format!("Each ally's death takes {value} from its value."),
            Self::FeedsOnDeaths { at_value, into } => format!("Gains 1 value with every death, and at {at_value} becomes {}.", one(into)),
            Self::AvengesWithThunder => "When an enemy kills an ally next to it, thunder marks the enemy King's square, free of charge.".into(),
            Self::MagicLosesValue { value } => format!("Each use of its magic takes {value} from its value."),
            Self::MagicDestroysSelf => "Dies when it uses its magic.".into(),
            Self::MagicFeedsTombstones { value } => format!("Each use of its magic adds {value} to the value of every allied Tombstone."),
            Self::MaxValue { value } => format!("Is never worth more than {value}."),
            Self::PetrifyTransforms { into } => format!("When it petrifies, it becomes {}.", one(into)),
            Self::EnemyPushTransforms { into } => format!("When it pushes an enemy, it becomes {}.", one(into)),
            Self::EnemyPushSummons { unit } => format!("When it pushes an enemy, {} appears where the enemy stood.", one(unit)),
            Self::Formation => "When you move it without attacking, adjacent allies in formation step the same way.".into(),
            Self::Promotes { into } => format!("On the last rank it becomes {}.", one(into)),
            Self::BurnsOut { after_move } => format!("From move {}, it loses 1 value before each of your turns.", next(after_move)),
            Self::StartsEnchanted { turns } => format!("Starts the game enchanted for {}.", lasting(turns)),
            Self::Rescuable { morale } => format!("Between two enemy champions it is rescued: it leaves the board and the enemy gains {morale} morale."),
            Self::Hatches { at_value, into } => format!("Gains 1 value before each enemy turn unless it has a status, and at {at_value} becomes {}.", one(into)),
            Self::RevertsAtValue { at_value, into } => format!("When its value falls to {at_value}, it becomes {}.", one(into)),
            Self::Grows { at_value, into } => format!("Gains 1 value before each enemy turn, and at {at_value} becomes {}.", one(into)),
            Self::DiesWhenFrozen => "Dies if it is frozen.".into(),
            Self::DiesAtZeroValue => "Dies when its value reaches 0.".into(),
        }
    }
}

fn one(unit: &str) -> String {
    let article = if unit.starts_with(['A', 'E', 'I', 'O', 'U']) {
        "an"
    } else {
        "a"
    };
    format!("{article} {unit}")
}
