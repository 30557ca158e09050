//! A run on disk, with the game in progress if there is one.

use std::cmp::Reverse;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::army::check_recruits;
use super::{LIVES, Reward, Rules, Run, RunPhase};
use crate::chess::{Game, Save};
use crate::files::{Document, Home, LoadError, Notice, Problem, Source, storage};

pub const SAVES_FOLDER: &str = "saves/conquest";
const MAX_STAGES: usize = 24;
const MAX_PLACES: usize = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "ConquestRun", deny_unknown_fields)]
pub struct SavedRun {
    version: u32,
    run: Run,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<Save>,
}

impl Document for SavedRun {
    const KIND: &'static str = "ConquestRun";
    const LINE_DEPTH: usize = 3;

    fn reopen(source: &Source) -> Result<(), LoadError> {
        Self::open(source).map(drop)
    }
}

impl SavedRun {
    pub fn of(run: &Run, game: Option<&Game>) -> Self {
        Self {
            version: Self::VERSION,
            run: run.clone(),
            game: game.map(|game| Save::of(game, Default::default())),
        }
    }

    pub fn open(source: &Source) -> Result<(Run, Option<Game>), LoadError> {
        let Self { run, game, .. } = Self::parse(source)?;
        check(&run).map_err(|problem| problem.locate(source))?;
        if game.is_some() && run.fight().is_none() {
            let cause = "there is a game, though the run is not in a fight";
            return Err(source.error_near(&["game"], cause));
        }
        let game = game.map(|save| save.open()).transpose();
        Ok((run, game.map_err(|it| it.within("game").locate(source))?))
    }

    /// The newest file of the run with this id. Newer files that cannot be read are reported.
    pub fn find(
        home: &Home,
        id: u64,
        notices: &mut Vec<Notice>,
    ) -> Option<(PathBuf, Run, Option<Game>)> {
        let mut files = home.ron_files(SAVES_FOLDER);
        files.sort_by_cached_key(|path| Reverse(storage::modified(path)));
        files.into_iter().find_map(|path| {
            match Source::read(&path).and_then(|source| Self::open(&source)) {
                Ok((run, game)) => (run.id == id).then_some((path, run, game)),
                Err(error) => {
                    notices.push(Notice::LeftOut(error));
                    None
                }
            }
        })
    }
}

/// All that the commands and the screens rely on.
fn check(run: &Run) -> Result<(), Problem> {
    check_road(run).map_err(|problem| problem.within("road"))?;
    run.army.check().map_err(|problem| problem.within("army"))?;
    let mut walked = Run {
        path: Vec::new(),
        ..run.clone()
    };
    for (stage, &place) in run.path.iter().enumerate() {
        if !walked.can_reach(stage, place) {
            return Err(Problem::new(["path"], "the path leaves the road"));
        }
        walked.path.push(place);
    }
    let goes_on = run.path.len() < run.road.len() && run.losses < LIVES;
    let is_possible = match &run.phase {
        RunPhase::Over(_) => true,
        RunPhase::Road => goes_on,
        RunPhase::Fight(place) => goes_on && run.can_reach(run.path.len(), *place),
        RunPhase::Reward(offer) => {
            offer.iter().try_for_each(Reward::check)?;
            goes_on && (1..=MAX_PLACES).contains(&offer.len())
        }
    };
    if !is_possible {
        let cause = "the run cannot be in this phase after its wins and losses";
        return Err(Problem::new(["phase"], cause));
    }
    Ok(())
}

fn check_road(run: &Run) -> Result<(), Problem> {
    let refuse = |cause: String| Err(Problem::new([""; 0], cause));
    if !(1..=MAX_STAGES).contains(&run.road.len()) {
        return refuse(format!("a road has from 1 to {MAX_STAGES} stages"));
    }
    let regions = Rules::built_in().regions.len();
    let is_known = |region: u8| (1..=regions).contains(&region.into());
    let in_order = run.road.is_sorted_by_key(|stage| stage.region);
    if !in_order || !run.road.iter().all(|stage| is_known(stage.region)) {
        return refuse(format!("a road's regions go up from 1 to {regions}"));
    }
    for stage in &run.road {
        if !(1..=MAX_PLACES).contains(&stage.places.len()) {
            return refuse(format!("a stage has from 1 to {MAX_PLACES} places"));
        }
        for place in &stage.places {
            let checked = place
                .army
                .check()
                .and(check_recruits(&place.opponent.recruits));
            checked.map_err(|problem| problem.within(&place.opponent.name))?;
        }
    }
    Ok(())
}
