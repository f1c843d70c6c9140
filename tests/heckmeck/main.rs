#![allow(clippy::unwrap_used)]

mod advice;
mod files;
mod positions;
mod properties;
mod reference;

use oddsmith::games::heckmeck::{self, Odds, Position};
use oddsmith::odds::Watch;
use ron::extensions::Extensions;

fn ron() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

fn position(text: &str) -> Position {
    ron().from_str(text).unwrap()
}

fn solve(position: &Position) -> Odds {
    heckmeck::solve(position, &Watch::default()).unwrap()
}
