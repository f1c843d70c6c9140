//! Heroscape's editor and results.

mod army;
mod custom;
mod filling;
mod heat_map;
mod outcome;
mod ranking;
mod roster;

use egui::{Align, Layout, Ui};

use super::view::View;
use super::widgets;
use crate::games::Side;
use crate::games::heroscape::{Duel, FirstTurn, Odds};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Life,
    Starts,
    Ranking,
    HeatMap,
}

#[derive(Default)]
pub struct HeroscapeView {
    tab: Tab,
    ranking: ranking::Ranking,
    heat_map: heat_map::CardMap,
}

impl View for HeroscapeView {
    type Setup = Duel;

    const EDITOR_WIDTH: f32 = 384.0;
    const GLOSSARY: &'static [(&'static str, &'static str)] = &[
        ("Wins", "The chance that the other side is destroyed first, with every order marker on this one card."),
        ("Both destroyed", "The chance that the last figures of both sides fall together, as to a dying blow."),
        ("Never ends", "The chance of a stalemate, in which neither side can ever finish the other."),
        ("Life left", "The life of all the winner's figures together, on average over the duels that it wins."),
        ("Attacks", "How many attacks both sides make before the end, on average."),
        ("Half-turn", "One player's turn. A round has six: each player's marker 1, then each 2, then each 3."),
        ("Per 100 points", "Wins for each 100 points spent. A 50-point card that wins 40 % of its duels scores 0.80."),
        ("Heat map", "Each cell is the chance that the row's card beats the column's."),
    ];

    fn editor(&mut self, ui: &mut Ui, duel: &mut Duel) {
        ui.horizontal(|ui| {
            widgets::row_label(ui, "Start", 60.0);
            widgets::segmented(ui, &mut duel.engaged, &[(true, "Engaged"), (false, "Apart")]);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("⇄ Swap").accessible_name("Swap sides").clicked() {
                    duel.swap_sides();
                }
            });
        });
        ui.horizontal(|ui| {
            widgets::row_label(ui, "First turn", 60.0);
            let options = [
                (FirstTurn::Initiative, "Roll initiative"),
                (FirstTurn::Attacker, "Attacker"),
                (FirstTurn::Defender, "Defender"),
            ];
            widgets::segmented(ui, &mut duel.first_turn, &options);
        });
        for side in Side::BOTH {
            ui.add_space(2.0);
            ui.push_id(side, |ui| widgets::card(ui, |ui| army::edit(ui, duel, side)));
        }
    }

    fn results(&mut self, ui: &mut Ui, duel: &Duel, odds: &Odds) -> Option<Duel> {
        let tabs = [
            (Tab::Life, "Life left"),
            (Tab::Starts, "Start states"),
            (Tab::Ranking, "Ranking"),
            (Tab::HeatMap, "Heat map"),
        ];
        if widgets::tabs(ui, &mut self.tab, &tabs) {
            self.suspend();
        }
        match self.tab {
            Tab::Life => outcome::life(ui, duel, odds),
            Tab::Starts => outcome::starts(ui, odds),
            Tab::Ranking => return self.ranking.show(ui, duel),
            Tab::HeatMap => return self.heat_map.show(ui, duel),
        }
        None
    }

    fn suspend(&mut self) {
        self.ranking.suspend();
        self.heat_map.suspend();
    }
}
