//! The working, from each army's power to the buy-back.

use egui::Ui;

use crate::app::widgets::{self, Graph};
use crate::games::conquest::{Odds, Unit, army_name};
use crate::scenario::plugins::conquest::{buy_back_table, decimal, exact, exposure_table, power_table, why};
use crate::scenario::{Series, Tone};

/// Colours that the first five armies do not have.
const UNIT_TONES: [Tone; 3] = [Tone::Nth(5), Tone::Nth(7), Tone::Nth(6)];

pub fn show(ui: &mut Ui, odds: &Odds) {
    let few = odds.armies.len() <= 5;
    let mut graph = Graph::new("What each army is up against")
        .x_label("What each army is up against. The lowest wins.")
        .height(160.0)
        .stacked()
        .hover(|number| breakdown(odds, number as usize - 1));
    if few {
        graph = graph.x_names(|number| if number >= 1.0 { army_name(number as usize - 1) } else { String::new() });
    }
    for unit in Unit::ALL {
        let heights =
            (1..).zip(&odds.armies).map(|(number, it)| [f64::from(number), it.exposures[unit as usize].to_f64()]);
        graph =
            graph.bars(Series::new(format!("Exposure of its {}", unit.plural()), UNIT_TONES[unit as usize], heights));
    }
    graph.show(ui);

    for table in [power_table(odds), exposure_table(odds)] {
        widgets::section(ui, &table.title);
        widgets::table(ui, &table);
    }
    widgets::section(ui, "The result");
    for sentence in why(odds) {
        ui.label(sentence);
    }
    if odds.winner.is_some() {
        let table = buy_back_table(odds);
        widgets::section(ui, &table.title);
        widgets::table(ui, &table);
    }
}

fn breakdown(odds: &Odds, index: usize) -> String {
    let standing = &odds.armies[index];
    let line = |unit: Unit| {
        let (share, whole) = (standing.army.powers()[unit as usize], standing.army.power());
        let (facing, exposure) = (standing.facing[unit as usize], decimal(standing.exposures[unit as usize]));
        format!("\n{}: {share}/{whole} of its power × {facing}, which is {exposure}", unit.title())
    };
    let lines: String = Unit::ALL.into_iter().filter(|&unit| standing.army[unit] > 0).map(line).collect();
    format!("{} is up against {}{lines}", army_name(index), exact(standing.up_against))
}
