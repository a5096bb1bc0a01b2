//! Times Sinew beside Jolt on the benchmark scenes, and then its other operations. `make bench` runs it;
//! an argument selects the scenes whose name contains it, or `operations`, or `world`.

mod contender;
mod heap;
mod jolt;
mod operations;
mod ours;
mod race;
mod world;

use std::process::ExitCode;

use crate::race::{RACES, Race};

fn main() -> ExitCode {
    let filter = std::env::args().nth(1).unwrap_or_default();
    let races: Vec<_> = RACES.iter().filter(|race| race.name.contains(&filter)).collect();
    let (operations, world) = ("operations".contains(&filter), "world".contains(&filter));
    if races.is_empty() && !operations && !world {
        eprintln!(
            "nothing matches `{filter}`; there are: {}, operations, world",
            RACES.map(|race| race.name).join(", ")
        );
        return ExitCode::FAILURE;
    }
    if !races.is_empty() {
        race::print_heading();
        races.into_iter().for_each(Race::run);
        println!();
    }
    if operations {
        operations::run();
    }
    if world {
        world::run();
    }
    ExitCode::SUCCESS
}
