//! Every total under one measure, as a plot and as a table of the moves.

use egui::{Align, Layout, Ui};

use crate::app::widgets::{self, Graph};
use crate::games::heckmeck::{Goal, HIGHEST_TOTAL, Measure, Move, Odds, Position, Tile};
use crate::scenario::plugins::heckmeck::{advice, figure, in_unit};
use crate::scenario::{Series, Table, Tone};

/// Returns the goal whose bar was clicked. Unless `all` is set, only the totals that are tiles are shown.
pub fn show(ui: &mut Ui, position: &Position, odds: &Odds, measure: Measure, all: &mut bool) -> Option<Goal> {
    let totals: Vec<u8> = (1..=HIGHEST_TOTAL).filter(|&total| *all || Tile::new(total).is_some()).collect();

    let bar = |&total: &u8| [total.into(), odds.value(measure.of(total))];
    let (chosen, others): (Vec<u8>, Vec<u8>) = totals.iter().partition(|&&total| measure.of(total) == position.goal);
    let mut graph = Graph::new("Value of each total")
        .x_label("Total, each under its own best play. Click one to play for it.")
        .height(widgets::plot_height(ui))
        .without_legend()
        .bars(Series::new(measure.title(), Tone::Nth(1), others.iter().map(bar)))
        .bars(Series::new("Your goal", Tone::Nth(5), chosen.iter().map(bar)))
        .hover(|total| {
            let goal = measure.of(total as u8);
            format!("{goal}: {}\n{}", figure(odds, goal), advice(odds, goal))
        });
    if measure != Measure::ExpectedAtLeast {
        graph = graph.chances();
    }
    let clicked = graph.show(ui);

    let table = table(position, odds, measure, &totals);
    ui.horizontal(|ui| {
        ui.checkbox(all, "All totals, 1 to 40");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| widgets::export_csv_button(ui, || table.clone()));
    });
    widgets::table(ui, &table);
    clicked.map(|total| measure.of(total as u8))
}

fn table(position: &Position, odds: &Odds, measure: Measure, totals: &[u8]) -> Table {
    let moves = position.moves();
    let short = |action| if let Move::Keep(face) = action { format!("{face}s") } else { action.to_string() };
    let row = |&total: &u8| {
        let goal = measure.of(total);
        let values = moves.iter().map(|&action| odds.value_of(action, goal).map(|value| in_unit(goal, value)).into());
        [total.to_string().into(), odds.best_move(goal).map(short).into()].into_iter().chain(values).collect()
    };
    let columns = ["Total".to_owned(), "Best".to_owned()].into_iter().chain(moves.iter().copied().map(short));
    Table::new(format!("{} each total, by move", measure.title()), columns, totals.iter().map(row))
}
