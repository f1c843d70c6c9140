use std::io::Write;

use super::{Failure, complain};
use crate::games::ti4::link;
use crate::scenario::{Document, Scenario, text};

#[derive(clap::Args)]
pub struct Arguments {
    /// The address of a battle on ti-combat or ti4battle. Quote it, as it holds "&"
    link: String,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let import = link::import(&arguments.link).map_err(|error| Failure::Message(error.to_string()))?;
    let mut scenario = Scenario::new("", import.battle);
    let left_out: Vec<_> = import.left_out.iter().map(|what| format!("Not carried over: {what}")).collect();
    left_out.iter().for_each(complain);
    scenario.notes = left_out.join("\n");
    Ok(write!(out, "{}", text::write(&Document::Scenario(scenario)))?)
}
