//! The rules of challenges, tried on a small one whose battles are never in doubt.

mod attempts;
mod content;
mod files;
mod recruiting;

use std::sync::{Arc, LazyLock};

use super::{Attempt, Challenge};
use crate::battle::{Army, Roster, Setup};
use crate::files::{Home, LoadError, Source};

/// Eight knights and a bishop called Edda, against four bondsmen and a captain called Rauf.
const TOLL: &str = include_str!("../../../../tests/fixtures/battle/challenge-v1.ron");

static ROSTER: LazyLock<Roster> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    Roster::load(&Home::at(folder.path()), &mut Vec::new()).unwrap()
});

fn open(source: &Source) -> Result<(Challenge, Setup), LoadError> {
    let folder = tempfile::tempdir().unwrap();
    Challenge::open(source, &ROSTER, &Home::at(folder.path()))
}

fn toll() -> Challenge {
    open(&Source::new("toll.ron", TOLL)).unwrap().0
}

fn setup(challenge: &Challenge, army: &Army) -> Arc<Setup> {
    Arc::new(Setup::new(&challenge.battle_with(army), &ROSTER).unwrap())
}

/// The known solution's.
fn attempt(challenge: &Challenge) -> Attempt {
    let setup = setup(challenge, &challenge.battle.attacker);
    Attempt::fight(challenge, &setup, &|| true).unwrap()
}
