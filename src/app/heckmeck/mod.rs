//! Heckmeck's editor and results.

mod dice;
mod moves;
mod outlook;
mod pieces;
mod tiles;
mod totals;

use egui::Ui;

use super::theme::palette;
use super::view::View;
use super::widgets::{self, Figure, Stepper};
use crate::games::heckmeck::{Goal, HIGHEST_TOTAL, Measure, Odds, Position, Tile};
use crate::scenario::Report;
use crate::scenario::plugins::heckmeck::figure;

#[derive(Default)]
pub struct HeckmeckView {
    tiles: tiles::TileEditor,
    tab: Tab,
    /// The goal of the last frame. A new one brings its measure to the front.
    goal: Goal,
    all_totals: bool,
    outlook: outlook::OutlookJob,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Totals(Measure),
    Outlook,
}

impl Default for Tab {
    fn default() -> Self {
        Self::Totals(Measure::AtLeast)
    }
}

impl View for HeckmeckView {
    type Setup = Position;

    const EDITOR_WIDTH: f32 = 372.0;
    const GLOSSARY: &'static [(&'static str, &'static str)] = &[
        (
            "Expected worms",
            "The worms you gain this turn on average, with steals counted and your top tile lost on a bust.",
        ),
        (
            "Expected total",
            "Your average total if you play for points. A dead roll, or a stop with no worm, counts as 0.",
        ),
        ("At least", "The chance to stop with a worm on this total or more, if you play for nothing else."),
        ("Exactly", "The chance to stop with a worm on just this total, as you must to steal a tile."),
        ("Expected total from", "Your average total when anything below this one counts as 0."),
        (
            "Cost of a move",
            "How much less the move is worth than the best one: in worms, in total, or in points of chance.",
        ),
        ("Dead roll", "A roll that shows only faces you have already kept. It is a bust, whatever your total."),
    ];

    fn editor(&mut self, ui: &mut Ui, position: &mut Position) {
        dice::show(ui, position);
        goal_editor(ui, &mut position.goal);
        self.tiles.show(ui, position);
    }

    fn headline(&mut self, ui: &mut Ui, position: &Position, odds: &Odds, _: &Report) {
        let aimed = if position.goal.target().is_some() { position.goal } else { Goal::AtLeast(Tile::LOWEST) };
        let figures = [Goal::ExpectedWorms, Goal::ExpectedTotal, aimed].map(|goal| Figure {
            label: goal.to_string(),
            value: figure(odds, goal).to_string(),
            colour: if goal == position.goal { palette(ui).accent } else { palette(ui).text },
        });
        widgets::figures(ui, &figures);
    }

    fn results(&mut self, ui: &mut Ui, position: &Position, odds: &Odds) -> Option<Position> {
        let played = moves::show(ui, position, odds);
        ui.add_space(4.0);
        if std::mem::replace(&mut self.goal, position.goal) != position.goal
            && let (Tab::Totals(_), Some((measure, total))) = (self.tab, position.goal.target())
        {
            self.tab = Tab::Totals(measure);
            self.all_totals |= Tile::new(total).is_none();
        }
        let totals = Measure::ALL.map(|measure| (Tab::Totals(measure), measure.title()));
        widgets::tabs(ui, &mut self.tab, &[&totals[..], &[(Tab::Outlook, "How it ends")]].concat());
        let aimed = match self.tab {
            Tab::Totals(measure) => totals::show(ui, position, odds, measure, &mut self.all_totals),
            Tab::Outlook => {
                outlook::show(ui, &mut self.outlook, position);
                None
            }
        };
        played.or(aimed.map(|goal| Position { goal, ..position.clone() }))
    }

    fn suspend(&mut self) {
        self.outlook.suspend();
    }
}

fn goal_editor(ui: &mut Ui, goal: &mut Goal) {
    widgets::section(ui, "Play for");
    let mut total = goal.target().map_or(25, |(_, total)| total);
    let goals = [
        (Goal::ExpectedWorms, "Most worms"),
        (Goal::ExpectedTotal, "Best total"),
        (Measure::AtLeast.of(total), "At least"),
        (Measure::Exactly.of(total), "Exactly"),
        (Measure::ExpectedAtLeast.of(total), "From"),
    ];
    widgets::segmented(ui, goal, &goals);
    ui.horizontal(|ui| {
        let meaning = match goal {
            Goal::ExpectedWorms => "Counts steals, and the tile that a bust would cost you.",
            Goal::ExpectedTotal => "The highest total on average, whatever the tiles.",
            Goal::AtLeast(_) => "The best chance of this total or more.",
            Goal::Exactly(_) => "The best chance of just this total, as for a steal.",
            Goal::ExpectedAtLeast(_) => "The best average, counting less than this as 0.",
        };
        if let Some((measure, _)) = goal.target() {
            ui.add(Stepper::new(&mut total, 1..=HIGHEST_TOTAL, "target total"));
            *goal = measure.of(total);
        }
        widgets::hint(ui, meaning);
    });
}
