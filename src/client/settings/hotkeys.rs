//! Everything that a key can do, with its default keys. The player can rebind each.

use bevy_egui::egui::{self, Event};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{Binding, Keyboard, Settings};
use crate::client::look::Look;

/// Where a hotkey works. Two groups may use the same key, except with `Everywhere`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter)]
pub enum KeyGroup {
    Everywhere,
    Chess,
    #[strum(to_string = "Battle viewer")]
    Battle,
    Editors,
    #[strum(to_string = "War table")]
    War,
    Campaign,
}

impl KeyGroup {
    /// Whether a screen can listen to both groups at once.
    pub fn meets(self, other: Self) -> bool {
        self == other || self == Self::Everywhere || other == Self::Everywhere
    }
}

macro_rules! hotkeys {
    ($($group:ident { $($name:ident: $label:literal = $keys:literal,)* })*) => {
        /// The names are stored in the player's settings, so they must not change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::EnumIter)]
        pub enum Hotkey { $($($name,)*)* }

        impl Hotkey {
            /// Its group, its label, and its default keys with spaces between.
            fn entry(self) -> (KeyGroup, &'static str, &'static str) {
                match self { $($(Self::$name => (KeyGroup::$group, $label, $keys),)*)* }
            }
        }
    };
}

hotkeys! {
    Everywhere {
        Cancel: "Cancel or go back" = "Escape",
        Keys: "List the keys" = "Questionmark",
        Settings: "Settings" = "F10 Ctrl+Comma",
        FullScreen: "Full screen" = "F11 Alt+Enter",
        Open: "Open" = "Ctrl+O",
        Save: "Save" = "Ctrl+S",
        Undo: "Undo" = "Ctrl+Z",
        Redo: "Redo" = "Ctrl+Y Ctrl+Shift+Z",
    }
    Chess {
        CursorUp: "Cursor up" = "W Shift+Up",
        CursorDown: "Cursor down" = "S Shift+Down",
        CursorLeft: "Cursor left" = "A Shift+Left",
        CursorRight: "Cursor right" = "D Shift+Right",
        NextChoice: "Cursor to the next unit or target" = "N",
        PickSquare: "Pick the square, or go on" = "Enter",
        FirstMove: "The first position" = "Up Home",
        PreviousMove: "A move back" = "Left",
        NextMove: "A move forward" = "Right",
        LastMove: "The latest position" = "Down End",
        StepEffect: "Step through the effects" = "Space",
        SkipEffects: "Skip the effects" = "X",
        FlipBoard: "Flip the board" = "F",
        Threats: "Show threats" = "T",
        Evaluation: "Show the evaluation or the best lines" = "E",
        Hint: "Hint, or play the best move" = "H",
        OfferDraw: "Offer a draw" = "O",
        Resign: "Resign" = "Ctrl+R",
        PlayOn: "Play on from this position" = "P",
        Review: "Review the game" = "V",
        Analyse: "Open the analysis board" = "B",
        PreviousVariation: "The variation before" = "PageUp Alt+Up",
        NextVariation: "The next variation" = "PageDown Alt+Down",
        PromoteVariation: "Promote the variation" = "U",
        DeleteMoves: "Delete this move and those after it" = "Delete Backspace",
        Rematch: "Rematch or restart" = "R",
        CopyCode: "Copy the game’s code" = "C",
        CopyText: "Copy the game as text" = "Shift+C",
        NewGame: "New game" = "Ctrl+N",
    }
    Battle {
        Pause: "Pause or play" = "Space",
        SpeedSlow: "Play slowly" = "Z",
        SpeedNormal: "Play at normal speed" = "S",
        SpeedFast: "Play fast" = "F",
        SpeedFastest: "Play fastest" = "T",
        MomentBack: "Step back a moment" = "Comma",
        MomentOn: "Step on a moment" = "Period",
        RoundBack: "Back a round" = "PageUp Shift+Left",
        RoundOn: "On a round" = "PageDown Shift+Right",
        Rewind: "Back to the start" = "Home R",
        SkipToResult: "Skip to the report" = "End E",
        PanLeft: "Pan left" = "Left",
        PanRight: "Pan right" = "Right",
        PanUp: "Pan up" = "Up",
        PanDown: "Pan down" = "Down",
        ZoomIn: "Zoom in" = "Plus Equals",
        ZoomOut: "Zoom out" = "Minus",
        FitField: "Show the whole field" = "W",
        FollowFighting: "Give the camera to the director" = "A",
        Details: "Show or hide the details" = "D",
        ShowGrid: "Show the grid" = "G",
        TeamColours: "Show team colours" = "C",
        NextUnit: "Select the next unit" = "N",
        UnitCard: "The unit’s card" = "U",
        UnitStory: "The unit’s story" = "V",
        BattleLog: "The log" = "L",
        ListUnits: "List the armies" = "F1 K",
        LogEvents: "Log the main events" = "1",
        LogWounds: "Log every wound" = "2",
        LogRolls: "Log every roll" = "3",
        LeaveBattle: "Leave the battle" = "Q",
    }
    Editors {
        Duplicate: "Duplicate" = "Ctrl+D",
        SelectArmy: "Select the whole army" = "Ctrl+A",
        CopyScript: "Copy the script" = "Ctrl+C",
        PasteScript: "Paste the script" = "Ctrl+V",
        StartBattle: "Start the battle" = "F5 Ctrl+Enter",
        NudgeLeft: "Move the squad left" = "Left",
        NudgeRight: "Move the squad right" = "Right",
        NudgeUp: "Move the squad up" = "Up",
        NudgeDown: "Move the squad down" = "Down",
        Remove: "Remove" = "Delete Backspace",
    }
    War {
        Roll: "Roll a round" = "R",
        AutoBattle: "Auto-battle" = "A",
        SwapSides: "Swap sides" = "X",
    }
    Campaign {
        EndTurn: "End the turn" = "Ctrl+E",
        NextIdle: "The next idle commander" = "N",
        SelectAll: "Select all commanders here" = "Ctrl+A",
        SelectIdle: "Select all idle commanders" = "Shift+N",
        March: "March" = "G",
        Sneak: "Sneak" = "S",
        Defend: "Defend" = "D",
        TakeTroops: "Take troops from the garrison" = "Shift+T",
        ArmySetUp: "Army set-up" = "T",
        ProvinceFacts: "The province" = "I",
        Recruit: "Recruit" = "R",
        Orders: "Orders" = "O",
        Reports: "Reports" = "M",
        Research: "Research" = "F5 Shift+R",
        SpellBook: "Rituals" = "B",
        Realms: "Realms, messages and gifts" = "F4 P",
        Mercenaries: "Hire mercenaries" = "H",
        Lists: "List commanders and provinces" = "F1 L",
        MapLeft: "Pan left" = "Left",
        MapRight: "Pan right" = "Right",
        MapUp: "Pan up" = "Up",
        MapDown: "Pan down" = "Down",
        MapIn: "Zoom in" = "Plus Equals",
        MapOut: "Zoom out" = "Minus",
        FitMap: "Show the whole map" = "W",
        Capital: "Go to the capital" = "Home C",
        ProvinceLeft: "Point at the province to the left" = "Shift+Left",
        ProvinceRight: "Point at the province to the right" = "Shift+Right",
        ProvinceUp: "Point at the province above" = "Shift+Up",
        ProvinceDown: "Point at the province below" = "Shift+Down",
        PickProvince: "Click the province pointed at, or go on" = "Enter",
        Graphs: "Graphs" = "F2 Shift+G",
        ShowRealms: "Show realms" = "1",
        ShowDominion: "Show dominion" = "2",
        ShowIncome: "Show income" = "3",
        ShowUnrest: "Show unrest" = "4",
        ShowSupply: "Show supply" = "5",
        ShowScales: "Show scales" = "6",
        ShowSites: "Show sites" = "7",
        ShowEnemyReach: "Show enemy reach" = "8",
    }
}

impl Hotkey {
    pub fn group(self) -> KeyGroup {
        self.entry().0
    }

    pub fn label(self) -> &'static str {
        self.entry().1
    }

    /// The other hotkeys that a screen may listen to at the same time.
    pub(super) fn rivals(self) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |&other| other != self && other.group().meets(self.group()))
    }

    /// The player's keys for it, or else the default ones that they have put to no other use.
    pub fn bindings(self, settings: &Settings) -> Vec<Binding> {
        let is_free = |binding: &Binding| {
            let mut chosen = self.rivals().filter_map(|other| settings.keys.get(&other));
            !chosen.any(|keys| keys.contains(binding))
        };
        let defaults = || {
            let names = self.entry().2.split_whitespace();
            let bindings = names.filter_map(|keys| keys.parse().ok());
            bindings.filter(is_free).collect()
        };
        settings.keys.get(&self).cloned().unwrap_or_else(defaults)
    }

    /// Its keys as the player reads them: `Ctrl+Y or Ctrl+Shift+Z`.
    pub fn keys(self, context: &egui::Context) -> String {
        Keyboard::of(context).caption(&self.bindings(&context.settings()))
    }

    pub fn tooltip(self, context: &egui::Context) -> String {
        format!("{} ({})", self.label(), self.keys(context))
    }

    /// Whether one of its keys was pressed in this frame. The press is used up.
    pub fn take_press(self, context: &egui::Context) -> bool {
        if !context.input(|input| {
            input
                .events
                .iter()
                .any(|event| Binding::pressed_in(event).is_some())
        }) {
            return false;
        }
        let mut bindings = self.bindings(&context.settings());
        bindings.retain(|binding| binding.reaches_the_screen(context));
        context.input_mut(|input| {
            let is_ours = |event: &Event| {
                Binding::pressed_in(event).is_some_and(|keys| bindings.contains(&keys))
            };
            let position = input.events.iter().position(is_ours);
            position
                .map(|position| input.events.remove(position))
                .is_some()
        })
    }

    /// Whether one of its keys is held down, for panning and the like.
    pub fn is_held(self, context: &egui::Context) -> bool {
        let held = |binding: &Binding| {
            context.input(|input| {
                input.key_down(binding.key)
                    && Binding::new(binding.key, input.modifiers) == *binding
            })
        };
        self.bindings(&context.settings())
            .iter()
            .any(|binding| held(binding) && binding.reaches_the_screen(context))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mac_laptop_has_a_key_for_everything() {
        for hotkey in Hotkey::iter() {
            let bindings = hotkey.bindings(&Settings::default());
            let is_there = bindings.iter().any(|&keys| Keyboard::Mac.has(keys));
            assert!(is_there, "{hotkey:?}");
        }
    }

    #[test]
    fn a_key_that_the_player_chose_does_nothing_else() {
        let key = |name: &str| name.parse::<Binding>().unwrap();
        let mut settings = Settings::default();
        settings.keys.insert(Hotkey::March, vec![key("L")]);
        assert_eq!(Hotkey::Lists.bindings(&settings), [key("F1")]);
        assert_eq!(Hotkey::BattleLog.bindings(&settings), [key("L")]);
    }

    #[test]
    fn every_default_key_is_real_and_does_one_thing() {
        let settings = Settings::default();
        for hotkey in Hotkey::iter() {
            let bindings = hotkey.bindings(&settings);
            assert_eq!(
                bindings.len(),
                hotkey.entry().2.split_whitespace().count(),
                "{hotkey:?}"
            );
            for other in hotkey.rivals() {
                let shared = other
                    .bindings(&settings)
                    .into_iter()
                    .find(|keys| bindings.contains(keys));
                assert_eq!(shared, None, "{hotkey:?} and {other:?}");
            }
        }
    }
}
