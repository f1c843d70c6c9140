//! When a side leaves the space combat.

use egui::{Align, RichText, Ui};

use super::{row_in, strip};
use crate::app::theme::{bold, palette};
use crate::app::widgets::Stepper;
use crate::games::Side;
use crate::games::ti4::{Battle, MAX_COUNT};

pub fn show(ui: &mut Ui, battle: &mut Battle, side: Side) {
    let next_round = battle.round.unwrap_or(1);
    let is_set = battle[side].retreat_round.is_some() || battle[side].retreat_below.is_some();
    if !is_set && !battle.may_retreat(side) {
        return;
    }
    let fleet = &mut battle[side];
    ui.spacing_mut().item_spacing.y = 3.0;
    let line = strip(ui, 20.0);
    row_in(ui, line, Align::Min, "title").label(bold("Retreat").size(12.0).color(palette(ui).weak));

    let name = format!("{side} retreat round");
    let explanation = "Announce the retreat in this round. That round's dice are still rolled.";
    let (mut is_on, mut round) = (fleet.retreat_round.is_some(), fleet.retreat_round.unwrap_or(next_round));
    if option(ui, "In round", explanation, &name, &mut is_on, Stepper::new(&mut round, 1..=MAX_COUNT, &name)) {
        fleet.retreat_round = is_on.then_some(round);
    }

    let name = format!("{side} retreat threshold");
    let explanation = "Announce the retreat in any round in which your chance to win a fight to the end is under this.";
    let (mut is_on, mut percent) =
        (fleet.retreat_below.is_some(), (fleet.retreat_below.unwrap_or(0.3) * 100.0).round() as u8);
    if option(ui, "At odds under (%)", explanation, &name, &mut is_on, Stepper::new(&mut percent, 0..=100, &name)) {
        fleet.retreat_below = is_on.then_some(f64::from(percent) / 100.0);
    }
}

/// A switch with its number. Returns whether either changed.
fn option(ui: &mut Ui, label: &str, explanation: &str, name: &str, is_on: &mut bool, number: Stepper<'_, u8>) -> bool {
    let line = strip(ui, 22.0);
    let switch = row_in(ui, line, Align::Min, (name, "switch")).checkbox(is_on, RichText::new(label));
    let is_switched = switch.accessible_name(format!("Use {name}")).on_hover_text(explanation).changed();
    let is_stepped = *is_on && row_in(ui, line, Align::Max, name).add(number).changed();
    is_switched || is_stepped
}
