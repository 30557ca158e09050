//! The way of every wound, from the first defence to the last revival. Its order is the rule.

use std::sync::Arc;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Blow, Contact, Fight, Presence, UnitId};
use crate::battle::{
    Ability, Boon, Condition, DamageKind, Event, Flag, HarmSource, Hurt, Profile, WoundChange,
    magic,
};

/// Damage that passes most defences, and damage that also allows no last act or revival.
pub const OVERWHELMING: i32 = 900;
pub const ANNIHILATING: i32 = 9000;

/// Lists the stages once, for the enum and for the walk through them.
macro_rules! stages {
    ($($stage:ident => $method:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray)]
        pub enum Stage {
            $($stage,)+
        }

        impl Fight<'_> {
            pub(super) fn run_pipeline(&mut self, injury: &mut Injury) {
                let presence = self.position(injury.unit).presence;
                $(
                    // What a stage sets off can take the unit out of the battle.
                    if injury.amount == 0 || self.position(injury.unit).presence != presence {
                        return;
                    }
                    injury.stage = Stage::$stage;
                    self.$method(injury);
                )+
            }
        }
    };
}

stages! {
    MirrorImage => mirror_image,
    ProtectiveForce => protective_force,
    Mistform => mistform,
    Mossbody => mossbody,
    Ethereal => ethereal,
    TwistFate => twist_fate,
    FoolsLuck => fools_luck,
    Luck => luck,
    DamageReversal => damage_reversal,
    BloodVengeance => blood_vengeance,
    PainTransfer => pain_transfer,
    BloodBond => blood_bond,
    HolyAvenger => holy_avenger,
    LimbCap => limb_cap,
    LoseHitPoints => lose_hit_points,
    Sever => sever,
    Interrupt => interrupt,
    DispelImages => dispel_images,
    Wake => wake,
    Reveal => reveal,
    Afflictions => roll_affliction,
    Returning => return_home,
    Trouble => trouble_squad,
    Berserk => go_berserk,
    ShrinkOrGrow => shrink_or_grow,
    SecondShape => second_shape,
    SlaySoul => slay_soul,
    PhoenixPyre => phoenix_pyre,
    InnerFire => inner_fire,
    DeathExplosion => death_explosion,
    Deathfire => deathfire,
    DeathDisease => death_disease,
    Deathwail => deathwail,
    ExtraLife => extra_life,
    HorrorSeed => horror_seed,
    Reforming => reforming,
    SwarmBody => swarm_body,
    Death => death,
}

/// One wound on its way through the stages.
pub struct Injury {
    pub blow: Blow,
    pub unit: UnitId,
    pub contact: Contact,
    /// The unit as it was when struck.
    pub profile: Arc<Profile>,
    pub hp_before: i32,
    /// The physical kind that this blow took.
    pub kind: Option<DamageKind>,
    pub amount: i32,
    /// Whether it went to an image or through an ethereal body.
    pub missed: bool,
    pub soul_slain: bool,
    pub changes: ArrayVec<(WoundChange, i32), 20>,
    stage: Stage,
}

impl Injury {
    pub fn new(fight: &Fight, blow: &Blow, unit: UnitId, contact: Contact) -> Self {
        Self {
            blow: *blow,
            unit,
            contact,
            profile: fight.profile(unit).clone(),
            hp_before: fight.hp(unit),
            kind: None,
            amount: blow.amount.max(0),
            missed: false,
            soul_slain: false,
            changes: ArrayVec::new(),
            stage: Stage::MirrorImage,
        }
    }

    pub fn change(&mut self, why: WoundChange, amount: i32) {
        if amount != self.amount {
            self.amount = amount;
            self.changes.push((why, amount));
        }
    }

    /// Sets the amount in the name of the present stage.
    pub fn leave(&mut self, amount: i32) {
        self.change(WoundChange::Stage(self.stage), amount);
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        self.blow.flags.has(Flag::True)
    }

    /// Whether the unit has this defence, and the blow is neither true nor overwhelming.
    #[inline]
    pub fn meets(&self, defence: Ability) -> bool {
        self.profile.has(defence) && !self.is_true() && self.amount < OVERWHELMING
    }
}

impl Fight<'_> {
    /// The two stages that also stand between a unit and blows that take no hit points.
    pub(super) fn pass_illusions(&mut self, injury: &mut Injury) {
        if injury.amount > 0 {
            injury.stage = Stage::MirrorImage;
            self.mirror_image(injury);
        }
        if injury.amount > 0 {
            injury.stage = Stage::Ethereal;
            self.ethereal(injury);
        }
    }

    pub(super) fn passes_illusions(&mut self, blow: &Blow, unit: UnitId, contact: Contact) -> bool {
        let mut injury = Injury::new(self, &Blow { amount: 1, ..*blow }, unit, contact);
        self.pass_illusions(&mut injury);
        !injury.missed
    }

    /// Damage with no roll, which reaches a unit wherever it is.
    pub fn harm(&mut self, unit: UnitId, amount: i32, by: Option<UnitId>, source: HarmSource) {
        if self.position(unit).presence != Presence::Dead && !self.is_down(unit) {
            let blow = Blow::new(source, by, self.side(by.unwrap_or(unit)), amount)
                .with(Flag::True)
                .with(Flag::Magic);
            let mut injury = Injury::new(self, &blow, unit, Contact::AREA);
            self.run_pipeline(&mut injury);
        }
    }

    /// Kills a unit outright, though it may still have its last act or be revived.
    pub fn kill(&mut self, unit: UnitId, by: Option<UnitId>, source: HarmSource) {
        self.harm(unit, self.fatal_amount(unit).max(OVERWHELMING), by, source);
    }

    /// The least damage that would kill it.
    #[inline]
    pub(super) fn fatal_amount(&self, unit: UnitId) -> i32 {
        let undying = self.profile(unit).of(Ability::Undying);
        self.hp(unit) + if undying > 0 { undying + 1 } else { 0 }
    }

    /// Whether it has taken a fatal wound, from which it may yet be revived.
    #[inline]
    pub(super) fn is_down(&self, unit: UnitId) -> bool {
        self.fatal_amount(unit) <= 0
    }

    fn lose_hit_points(&mut self, injury: &mut Injury) {
        let Injury {
            unit,
            amount,
            blow: Blow {
                by, source, kinds, ..
            },
            ..
        } = *injury;
        let health = self.health_mut(unit);
        health.hp -= amount;
        let hp = health.hp.max(i16::MIN.into()) as i16;
        self.log(|| {
            Event::Hurt(Box::new(Hurt {
                unit,
                by,
                source,
                kinds,
                amount,
                hp,
            }))
        });
        magic::on_wound(self, unit);
    }

    fn interrupt(&mut self, injury: &mut Injury) {
        if self.is(injury.unit, Condition::Casting) && !self.is_down(injury.unit) {
            magic::interrupt(self, injury.unit, injury.amount, 0);
        }
    }

    fn dispel_images(&mut self, injury: &mut Injury) {
        if injury.profile.has(Ability::MirrorImage) && !injury.is_true() {
            self.use_up(injury.unit, Ability::MirrorImage);
        }
    }

    fn wake(&mut self, injury: &mut Injury) {
        if injury.blow.source != HarmSource::Condition(Condition::Poisoned) {
            self.cure(injury.unit, Condition::Asleep);
        }
    }

    fn reveal(&mut self, injury: &mut Injury) {
        if injury.profile.has(Ability::Unseen) && !self.is_down(injury.unit) {
            self.use_up(injury.unit, Ability::Unseen);
            let image = Boon {
                name: "Afterimage".into(),
                traits: vec![injury.profile.images()],
            };
            self.grant(injury.unit, &Arc::new(image));
        }
    }

    fn return_home(&mut self, injury: &mut Injury) {
        if injury.profile.has(Ability::Returning)
            && self.is_fighting(injury.unit)
            && !self.is_down(injury.unit)
        {
            self.use_up(injury.unit, Ability::Returning);
            self.send_home(injury.unit);
        }
    }
}
