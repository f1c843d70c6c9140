#![allow(clippy::unwrap_used)]

mod command;
mod families;
mod generator;
mod matchups;
mod properties;
mod reference;
mod setups;

use oddsmith::games::heroscape::{self, Duel, Odds};
use oddsmith::odds::Watch;
use oddsmith::scenario::text;

fn duel(text: &str) -> Duel {
    text::from_ron(text).unwrap()
}

fn solve(duel: &Duel) -> Odds {
    heroscape::solve(duel, &Watch::default()).unwrap()
}
