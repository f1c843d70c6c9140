use std::io::Write;

use super::{Failure, complain};
use crate::games::ti4::link;
use crate::scenario::{Document, Imported, text};

#[derive(clap::Args)]
pub struct Arguments {
    /// The address of a battle on ti-combat or ti4battle. Quote it, as it holds "&"
    link: String,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let import = link::import(&arguments.link).map_err(|error| Failure::Message(error.to_string()))?;
    let scenario = Imported { game: import.battle.into(), left_out: import.left_out }.scenario("");
    scenario.notes.lines().for_each(complain);
    Ok(write!(out, "{}", text::write(&Document::Scenario(scenario)))?)
}
