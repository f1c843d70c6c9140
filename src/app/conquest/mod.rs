//! Conquest's editor and results.

mod advice;
mod armies;
mod map;
mod terrain;
mod why;

use egui::{Color32, Ui};

use super::theme::palette;
use super::view::View;
use super::widgets::{self, Figure};
use crate::games::conquest::{Battle, Odds, army_name};
use crate::scenario::plugins::conquest::decimal;
use crate::scenario::{Report, Tone};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Why,
    Map,
    Advice,
}

#[derive(Default)]
pub struct ConquestView {
    tab: Tab,
    advisor: advice::Advisor,
    map: map::MapView,
}

impl View for ConquestView {
    type Setup = Battle;

    const EDITOR_WIDTH: f32 = 384.0;
    const GLOSSARY: &'static [(&'static str, &'static str)] = &[
        ("Power", "A trooper counts 1, a tank 2 and a bomber 3. Against a target, the terrain's multiplier scales it."),
        ("Exposure", "A type's share of its army's power, times all the enemy power against that type."),
        ("Up against", "An army's three exposures added up. The army with the least wins; a tie destroys everyone."),
        ("Surviving power", "The winner's power, less the share that its own value is of the runner-up's."),
        ("Buy-back", "The winner spends its surviving power on its units. The last one may overdraw the budget."),
        ("Key", "A unit's number within its type, times the type's exposure. The lowest key is bought back first."),
    ];

    fn editor(&mut self, ui: &mut Ui, battle: &mut Battle) {
        armies::edit(ui, &mut battle.armies);
        terrain::edit(ui, battle);
    }

    fn headline(&mut self, ui: &mut Ui, battle: &Battle, odds: &Odds, _: &Report) {
        let palette = palette(ui);
        let figure = |label: &str, value, colour| Figure { label: label.to_owned(), value, colour };
        let colour = odds.winner.map_or(palette.tone(Tone::Draw), |winner| army_colour(ui, winner));
        let left = odds
            .winner
            .map_or("Units left".into(), |winner| format!("Units left, of {}", battle.armies[winner].size()));
        let figures = [
            figure("Winner", odds.winner.map_or("Draw".into(), army_name), colour),
            figure("Surviving power", decimal(odds.surviving_power).to_string(), palette.text),
            figure(&left, odds.survivors.size().to_string(), palette.text),
        ];
        widgets::figures(ui, &figures);
        ui.label(match odds.winner {
            Some(_) => format!("Survivors: {}", odds.survivors),
            None => "Every army is destroyed.".into(),
        });
    }

    fn results(&mut self, ui: &mut Ui, battle: &Battle, odds: &Odds) -> Option<Battle> {
        let warned = self.advisor.warning(ui, battle);
        widgets::tabs(ui, &mut self.tab, &[(Tab::Why, "Why"), (Tab::Map, "Who wins"), (Tab::Advice, "Advice")]);
        let applied = match self.tab {
            Tab::Why => {
                why::show(ui, battle, odds);
                None
            }
            Tab::Map => self.map.show(ui, battle),
            Tab::Advice => self.advisor.list(ui, battle),
        };
        warned.or(applied)
    }

    fn suspend(&mut self) {
        self.advisor.suspend();
        self.map.suspend();
    }

    fn start_afresh(&mut self) {
        self.map.refit();
    }
}

fn army_colour(ui: &Ui, army: usize) -> Color32 {
    palette(ui).tone(Tone::Nth(army))
}
