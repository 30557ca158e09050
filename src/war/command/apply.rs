//! Which rule carries out each command.

use std::sync::Arc;

use crate::dice::Dice;
use crate::war::formula;
use crate::war::{Army, Command, Event, Faction, Override, Refusal, Side, Sides, War, unused_name};

impl War {
    /// Carries out a command and says what came of it, or refuses it and changes nothing.
    pub fn apply(&mut self, command: &Command, dice: &mut Dice) -> Result<Vec<Event>, Refusal> {
        self.check(command)?;
        // The copy shares its long lists' items, and is dropped if the dice bring a refusal.
        let (mut after, mut events) = (self.clone(), Vec::new());
        after.carry_out(command, dice, &mut events)?;
        for event in &events {
            after.record(event);
        }
        *self = after;
        Ok(events)
    }

    fn carry_out(
        &mut self,
        command: &Command,
        dice: &mut Dice,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        match command {
            Command::LoadArmy { role, army } => {
                if let Some(army) = self.army(army).cloned() {
                    self.battle.load(*role, army);
                }
            }
            Command::PlaceArmy { role, army } => self.battle.load(*role, Army::clone(army)),
            Command::LoadExample => self.load_example(),
            Command::ClearTable => self.battle.clear(),
            Command::SwapSides => self.battle.swap(),
            Command::SetBattle {
                structures,
                secret,
                mode,
            } => {
                (self.battle.structures, self.battle.secret) = (*structures, *secret);
                self.settings.mode = *mode;
            }
            Command::EditSide { role, old, edited } => {
                self.revise_side(*role, Side::clone(edited));
                let overrides = edited.overrides_since(old);
                events
                    .extend(overrides.map(|value| Event::Overridden(Override::Side(*role, value))));
            }
            Command::WriteBack(sides) => {
                for &role in sides {
                    events.push(self.write_back(role)?);
                }
            }

            Command::FightRound { origin, typed } | Command::RerollRound { origin, typed } => {
                if let (Command::RerollRound { .. }, Some(last)) = (command, self.history.last()) {
                    let last = last.id.clone();
                    events.extend(self.take_back(&last)?);
                }
                let typed = Sides::each(|role| &typed[role][..]);
                let stop = self.play_round(*origin, typed, dice)?.stop;
                events.push(Event::RoundFought { stop });
            }
            Command::AutoRound { fought } => {
                let stop = self.auto_round(*fought, dice)?;
                events.push(Event::RoundFought { stop });
            }
            Command::Retreat => events.push(self.retreat(dice)?),
            Command::TakeBack(round) => events.extend(self.take_back(round)?),
            Command::RollFormula { formula, public } => events.push(Event::FormulaRolled {
                roll: formula::roll(formula, dice)?,
                public: *public,
            }),

            Command::NewArmy => {
                let name = unused_name("New army", |name| self.army_named(name).is_some());
                events.push(Event::ArmyAdded(self.save_army(Army::blank(&name))?));
            }
            Command::EditArmy {
                old,
                edited,
                is_new,
            } => {
                let revise = if *is_new {
                    Self::revise_new_army
                } else {
                    Self::revise_army
                };
                events.extend(revise(self, old, Army::clone(edited))?);
            }
            Command::SetReveal { army, reveal } => {
                self.edit_army(army, |army| army.reveal = *reveal)
            }
            Command::SetRecord { army, record } => {
                self.edit_army(army, |army| army.record = *record)
            }
            Command::DeleteArmy(army) => self.delete_army(army),
            Command::NewFaction(name) => self.save_faction(None, Faction::named(name), &[])?,
            Command::EditFaction {
                name,
                edited,
                recruit,
            } => {
                self.save_faction(Some(name), edited.clone(), recruit.as_slice())?;
            }
            Command::DeleteFaction(name) => self.delete_faction(name),
            Command::AddClass { name, like } => {
                events.push(Event::ClassAdded(self.classes.add(name, like)?))
            }
            Command::RenameClass { class, name } => self.classes.rename(class, name)?,
            Command::EditClass(class) => {
                for own in self
                    .classes
                    .added
                    .iter_mut()
                    .filter(|own| own.id == class.id)
                {
                    *own = Arc::clone(class);
                }
            }
            Command::DeleteClass(class) => self.delete_class(class)?,

            Command::NextTurn => events.extend(self.advance_turn(dice)),
            Command::NewSession => self.new_session(dice),
            Command::SetWeather(change) => {
                self.weather.change(*change, dice);
                events.push(Event::Overridden(Override::Weather(self.weather.clone())));
            }
            Command::SetOptions { settings, calendar } => {
                (self.settings, self.calendar) = (settings.clone(), calendar.clone());
            }

            Command::SetGmRules(rules) => self.settings.gm_rules.clone_from(rules),
            &Command::SetMeter { meter, value } => {
                self.meters[meter] = value;
                events.push(Event::Overridden(Override::Meter(meter, value)));
            }
            &Command::SetTreasury { gold, gold_per_cp } => {
                (self.campaign.gold, self.settings.gold_per_cp) = (gold, gold_per_cp);
                events.push(Event::Overridden(Override::Treasury { gold, gold_per_cp }));
            }
            Command::ChoosePolicy { policy, wanted } => self.choose_policy(*policy, *wanted),
            Command::NextStage => events.extend(self.next_stage(dice)),
            Command::RollInvaders => events.push(self.roll_invaders(dice)),
            Command::March { army, march } => events.push(self.march(army, *march)?),
            Command::Rest(army) => events.push(self.rest(army)?),
            Command::Split {
                army,
                name,
                size,
                str,
            } => events.push(self.split(army, name, *size, *str)?),
            Command::LoseCommander { army, str } => events.push(self.lose_commander(army, *str)?),
            Command::TradeMedal { army, reward } => events.push(self.trade_medal(army, *reward)?),
            Command::BuyDoctrine {
                army,
                training,
                currency,
            } => {
                events.push(self.buy_doctrine(army, *training, *currency)?);
            }
            &Command::RollSurvivors { beaten, tended } => {
                events.push(self.roll_survivors(beaten, tended, dice))
            }
            &Command::DecideFate {
                beaten,
                fate,
                currency,
                momentous,
            } => {
                events.push(self.decide_fate(beaten, fate, currency, momentous)?);
            }
            Command::ReleaseSurvivors(place) => events.push(self.release(*place)),
            Command::TakePlace {
                name,
                occupation,
                weighty,
            } => {
                events.push(self.take_place(name, *occupation, *weighty));
            }

            Command::Rename(name) => self.name.clone_from(name),
            Command::Import(import) => events.push(Event::Imported(Box::new(import.apply(self)?))),
            Command::ClearHistory => (self.history, self.journal) = Default::default(),
            Command::Wipe => *self = Self::new(&self.name),
        }
        Ok(())
    }
}
