//! When to retreat: the best setting, and the optimum as a map.

use std::collections::{BTreeSet, HashMap};

use egui::Ui;

use super::{tip, working};
use crate::app::theme::palette;
use crate::app::widgets::{self, HeatMap};
use crate::games::ti4::advice::{Advice, Part};
use crate::games::ti4::{Battle, Counts, RetreatCell, RetreatMap, Survivors};
use crate::scenario::Value;
use crate::scenario::plugins::ti4::advice::{Tip, tables, words};

/// The map keeps this many fleets of each side, the likeliest ones.
const MOST_FLEETS: usize = 16;

pub fn show(ui: &mut Ui, advice: &Advice) -> Option<Battle> {
    if advice.retreat.is_pending() {
        return working(ui);
    }
    let Some(advised) = Tip::retreat(advice) else {
        widgets::empty_state(
            ui,
            "No way out",
            &format!("The {} cannot retreat from this battle.", advice.question.side),
        );
        return None;
    };
    widgets::hint(ui, "A retreat never wins, so this is for the best trade in resources.");
    let applied = tip::show(ui, &advised);
    match &advice.retreat_map {
        Part::Pending => _ = working(ui),
        Part::Absent => widgets::note(ui, "This battle is too large for a map of when to go."),
        Part::Ready(map) => show_map(ui, map),
    }
    applied
}

fn show_map(ui: &mut Ui, map: &RetreatMap) {
    if map.cells.is_empty() {
        widgets::hint(ui, "The battle is as good as sure to end before a retreat can be announced.");
        return;
    }
    let [never, best] = [map.never, map.best].map(Value::Change);
    widgets::hint(ui, format!("Follow this map for a trade of {best}. Never going gives {never}."));
    let rows = likeliest(map, map.own.len(), |cell| cell.own);
    let columns = likeliest(map, map.foe.len(), |cell| cell.foe);
    let cells: HashMap<_, _> = map.cells.iter().map(|cell| ((cell.foe, cell.own), cell)).collect();
    let cell = |column: usize, row: usize| cells.get(&(columns[column], rows[row]));
    let names = |places: &[usize], fleets: &[Survivors]| Vec::from_iter(places.iter().map(|&at| short(&fleets[at])));
    let palette = palette(ui);
    let colour = |cell: &&RetreatCell| {
        let lead = cell.stay - cell.go;
        let tone = if words::verdict(cell) == "go" { palette.warning } else { palette.accent };
        palette.control.lerp_to_gamma(tone, (0.3 + lead.abs() / 6.0).min(1.0) as f32)
    };
    let describe = |column: usize, row: usize| {
        let verdict = cell(column, row).map_or("This position next to never arises.".to_owned(), |cell| {
            let [stay, go] = [cell.stay, cell.go].map(Value::Change);
            format!("The trade is {stay} if you stay, and {go} if you announce a retreat.")
        });
        format!("You: {}\nOpponent: {}\n{verdict}", map.own[rows[row]], map.foe[columns[column]])
    };
    HeatMap::new("Stay or go", &names(&columns, &map.foe), &names(&rows, &map.own))
        .axes("Opponent's ships", "Your ships")
        .show(
            ui,
            |column, row| cell(column, row).map(colour),
            |column, row| cell(column, row).map_or("", |cell| words::verdict(cell)).into(),
            describe,
        );
    widgets::hint(
        ui,
        "Ships left, with * for each one damaged. A stronger colour is a clearer choice. Hover for the fleets.",
    );
    widgets::export_csv_button(ui, || tables::retreats(map, &map.cells));
}

/// The places along one axis that arise most often, in their own order.
fn likeliest(map: &RetreatMap, count: usize, place: impl Fn(&RetreatCell) -> usize) -> Vec<usize> {
    let mut chances = vec![0.0; count];
    map.cells.iter().for_each(|cell| chances[place(cell)] += cell.chance);
    let mut places = Vec::from_iter(0..count);
    places.sort_by(|&a, &b| f64::total_cmp(&chances[b], &chances[a]));
    BTreeSet::from_iter(places.into_iter().take(MOST_FLEETS)).into_iter().collect()
}

fn short(fleet: &Survivors) -> String {
    let ships = |units: Counts| units.iter().filter(|(kind, _)| kind.is_ship()).map(|(_, count)| count).sum::<u16>();
    format!("{}{}", ships(fleet.units), "*".repeat(ships(fleet.damaged).into()))
}
