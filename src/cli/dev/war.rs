//! `omenfall dev war-bench`: how long the war table makes a GM wait.

use super::cpu_time::timed;
use crate::cli::{Context, Outcome};
use crate::war::exchange::Import;
use crate::war::odds::{Effort, Method, Odds};
use crate::war::{
    Army, ClassId, Classes, Command, Mode, OpenWar, Origin, RULES, Role, SavedWars, Sides, War,
};

const REPEATS: usize = 5;

/// The median CPU time of some work, in milliseconds.
fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let mut times = [0.0; REPEATS].map(|_| timed(|| std::hint::black_box(work())).1 * 1000.0);
    times.sort_by(f64::total_cmp);
    times[REPEATS / 2]
}

fn staged(armies: [(&str, u32, u32); 2], prepare: fn(&mut War)) -> War {
    let mut war = War::new("Bench");
    war.calendar.lock_weather = true;
    for (role, (class, size, str)) in Role::BOTH.into_iter().zip(armies) {
        war.battle
            .load(role, Army::new(class, ClassId::new(class), size, str));
    }
    prepare(&mut war);
    war
}

pub fn run(context: &mut Context) -> Outcome {
    let usual = [("cavalry", 150, 50), ("pikes", 100, 40)];
    let cases = [
        ("Cavalry 150 v Pikes 100", staged(usual, |_| ())),
        (
            "The same in changing weather",
            staged(usual, |war| war.calendar.lock_weather = false),
        ),
        (
            "The same in Quick",
            staged(usual, |war| war.settings.mode = Mode::Quick),
        ),
        (
            "The same with advantage 2",
            staged(usual, |war| war.battle.sides.attacker.orders.advantage = 2),
        ),
        (
            "Gunners 120 v Fiends 150",
            staged([("gunners", 120, 70), ("fiends", 150, 60)], |_| ()),
        ),
        (
            "Undead 200 v Swords 200",
            staged([("undead", 200, 60), ("swords", 200, 80)], |_| ()),
        ),
        (
            "Grove 5,000 v Legion 5,000",
            staged([("treants", 5000, 100), ("hels-legion", 5000, 100)], |_| ()),
        ),
    ];
    context.say("| Odds of | ms | Round | To the end |\n| --- | --- | --- | --- |")?;
    for (name, war) in cases {
        let fight = war.fight()?;
        let (ms, odds) = (
            time(|| Odds::of(&fight, Effort::Live)),
            Odds::of(&fight, Effort::Live),
        );
        context.say(format!(
            "| {name} | {ms:.1} | {} | {} |",
            odds.round.method, odds.end.method
        ))?;
    }
    every_matchup(context)?;
    large_war(context)
}

fn every_matchup(context: &mut Context) -> Outcome {
    let (mut times, mut exact) = (Vec::new(), 0);
    for attacker in &RULES.classes {
        for defender in &RULES.classes {
            let fight = staged(
                [
                    (attacker.id.as_str(), 150, 60),
                    (defender.id.as_str(), 150, 60),
                ],
                |_| (),
            )
            .fight()?;
            let (odds, seconds) = timed(|| Odds::of(&fight, Effort::Live));
            exact += usize::from(odds.end.method == Method::Exact);
            times.push(seconds * 1000.0);
        }
    }
    times.sort_by(f64::total_cmp);
    let [median, high, worst] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    context.say(format!(
        "\nAll {} pairs of classes at 150/60: median {median:.1} ms, 99th percentile {high:.1} ms, worst {worst:.1} ms; {exact} exact.",
        times.len()
    ))
}

fn large_war(context: &mut Context) -> Outcome {
    let classes = RULES.classes.iter().cycle().zip(0..10_000);
    let rows = classes.map(|(class, n)| {
        format!(
            "Army {n},{},{},60,Faction {},anti_air\n",
            class.id.as_str(),
            50 + n % 200,
            n % 40
        )
    });
    let sheet: String = std::iter::once("name,class,size,str,faction,doctrines\n".into())
        .chain(rows)
        .collect();
    let saves = SavedWars::new(&context.home);
    let mut table = saves.start("Bench");
    let import = time(|| {
        table = saves.start("Bench");
        Import::parse("bench.csv", sheet.as_bytes(), &Classes::default())
            .map(|import| table.send(Command::Import(import.into())))
    });
    let open = time(|| OpenWar::open(table.path()));
    table.send(Command::LoadExample)?;
    let round = time(|| {
        // A round that is fought again starts from the same two armies each time.
        table.send(Command::RerollRound {
            origin: Origin::Button,
            typed: Sides::default(),
        })
    });
    let armies = table.war().armies.len();
    context.say(format!("\nWith {armies} armies: import and save {import:.0} ms, open {open:.0} ms, fight a round and save {round:.0} ms."))
}
