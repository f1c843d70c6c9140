//! What is printed on a unit.

use egui::{Grid, Ui};

use crate::app::theme::bold;
use crate::app::widgets;
use crate::games::ti4::{Dice, Unit};

/// "5+", "3+ ×3".
fn roll(dice: Dice) -> String {
    match dice.count {
        0 => format!("{}+ ×?", dice.value),
        1 => format!("{}+", dice.value),
        count => format!("{}+ ×{count}", dice.value),
    }
}

/// The roll that a unit is known by.
pub fn main_roll(unit: Unit) -> String {
    unit.combat.or(unit.space_cannon).map(roll).unwrap_or_default()
}

pub fn show(ui: &mut Ui, unit: Unit) {
    ui.set_max_width(260.0);
    ui.label(bold(unit.name()));
    let figures = [
        ("Combat", unit.combat.map(roll)),
        ("Anti-fighter barrage", unit.barrage.map(roll)),
        ("Bombardment", unit.bombardment.map(roll)),
        ("Space cannon", unit.space_cannon.map(roll)),
        ("Capacity", (unit.capacity > 0).then(|| unit.capacity.to_string())),
        ("Room for fighters", (unit.berths > 0).then(|| unit.berths.to_string())),
        ("Cost", (unit.cost > 0.0).then(|| unit.cost.to_string())),
    ];
    Grid::new("unit card").min_row_height(14.0).spacing([16.0, 3.0]).show(ui, |ui| {
        for (name, figure) in figures.into_iter().filter_map(|(name, figure)| Some((name, figure?))) {
            ui.weak(name);
            ui.label(figure);
            ui.end_row();
        }
    });
    let keywords = [
        (unit.sustain, "Sustain Damage"),
        (unit.planetary_shield, "Planetary Shield"),
        (unit.direct_hit_immune, "Immune to Direct Hit"),
        (unit.deep_space, "Fires from next door"),
        (unit.self_carrying, "Needs no capacity"),
    ];
    let keywords: Vec<_> = keywords.into_iter().filter_map(|(has, keyword)| has.then_some(keyword)).collect();
    if !keywords.is_empty() {
        ui.label(keywords.join(" · "));
    }
    if let Some(ability) = unit.ability {
        widgets::hint(ui, &ability.text);
    }
}
