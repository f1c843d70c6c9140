//! Twilight Imperium 4: two fleets to edit, and what comes of their battle.

mod advice;
mod editor;
mod effects;
mod expansions;
mod invasion;
mod losses;
mod order;
mod pips;
mod retreat;
mod rounds;
mod sequel;
mod settings;
mod silhouette;
mod survivor_plot;
mod survivors;
mod unit_card;
mod units;

use egui::{Align, Layout, Rect, Ui, UiBuilder};

use super::view::View;
use super::widgets;
use crate::games::ti4::{Battle, Odds};
use crate::scenario::Report;

#[derive(Default)]
pub struct Ti4View {
    editor: editor::Editor,
    tab: Tab,
    survivors: survivors::SurvivorsTab,
    rounds: rounds::RoundsTab,
    advice: advice::AdviceTab,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Invasion,
    Survivors,
    Losses,
    Rounds,
    Advice,
}

impl View for Ti4View {
    type Setup = Battle;

    const EDITOR_WIDTH: f32 = 576.0;
    const GLOSSARY: &'static [(&'static str, &'static str)] = &[
        (
            "Attacker wins",
            "Only the attacker has units left in the combat. With a planet at stake, the attacker takes it.",
        ),
        ("Draw", "Both sides are wiped out. On the ground, the defender keeps the planet."),
        ("Retreats", "That side left with ships alive. It counts as neither a win nor a loss."),
        ("Stalemate", "No dice can ever end the combat: nobody can hit, or repairs undo every hit."),
        ("5+ ×2", "The unit rolls two dice, and each hits on 5 or more. Hover for its whole card."),
        ("Or better", "The chance of this result or a better one for that side: a better outcome, or more left alive."),
        ("Resources lost", "The cost of the units that a side loses, averaged over every way that the battle can go."),
        (
            "Chance to survive",
            "One box a unit. The first is the chance that at least one is left, the second at least two.",
        ),
        ("Casualty order", "Each hit takes the first step of the list that is still possible."),
        ("Points", "A change in a chance: from 40 % to 45 % is 5 points."),
        ("Trade", "The resources that the opponent loses less those that you lose, on average."),
        ("Best play", "What you get by assigning every hit as well as it can be, knowing how the battle stands."),
        ("Inactive", "The effect is listed but changes nothing in this battle. The reason is under its name."),
    ];

    fn editor(&mut self, ui: &mut Ui, battle: &mut Battle) {
        self.editor.show(ui, battle);
    }

    fn headline(&mut self, ui: &mut Ui, battle: &Battle, odds: &Odds, report: &Report) {
        self.editor.effects.find_idle(ui, battle, odds);
        if !is_blank(battle) {
            widgets::outcome_summary(ui, report);
        }
    }

    fn results(&mut self, ui: &mut Ui, battle: &Battle, odds: &Odds) -> Option<Battle> {
        if is_blank(battle) {
            let advice =
                "Click a row's dots to set how many units a side has, or paste a link from ti-combat or ti4battle.";
            widgets::empty_state(ui, "Two empty fleets", advice);
            return None;
        }
        let mut tabs = vec![
            (Tab::Survivors, "Survivors"),
            (Tab::Losses, "Losses"),
            (Tab::Rounds, "Rounds"),
            (Tab::Advice, "Advice"),
        ];
        if !odds.setbacks.is_empty() {
            tabs.insert(0, (Tab::Invasion, "Invasion"));
        }
        let mut tab = if tabs.iter().any(|&(tab, _)| tab == self.tab) { self.tab } else { tabs[0].0 };
        if widgets::tabs(ui, &mut tab, &tabs) {
            self.tab = tab;
            self.suspend();
        }
        match tab {
            Tab::Invasion => invasion::show(ui, odds),
            Tab::Survivors => return self.survivors.show(ui, battle, odds),
            Tab::Losses => losses::show(ui, odds),
            Tab::Rounds => self.rounds.show(ui, battle, odds),
            Tab::Advice => return self.advice.show(ui, battle),
        }
        None
    }

    fn suspend(&mut self) {
        self.rounds.suspend();
        self.advice.suspend();
    }

    fn start_afresh(&mut self) {
        let mut advice = std::mem::take(&mut self.advice);
        advice.start_afresh();
        *self = Self { tab: self.tab, advice, ..Self::default() };
    }
}

fn is_blank(battle: &Battle) -> bool {
    battle.attacker.units.is_empty() && battle.defender.units.is_empty()
}

/// A row of widgets in a fixed place, which starts at the left or the right. It takes no room from `ui`.
fn row_in(ui: &mut Ui, rect: Rect, start: Align, id: impl std::hash::Hash + std::fmt::Debug) -> Ui {
    let layout =
        if start == Align::Max { Layout::right_to_left(Align::Center) } else { Layout::left_to_right(Align::Center) };
    // An id of its own keeps a widget's focus when rows come and go above it.
    ui.new_child(UiBuilder::new().scope_id(ui.scope_id().with(id)).max_rect(rect).layout(layout))
}

/// Room for one row as wide as `ui`.
fn strip(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(egui::vec2(ui.available_width(), height)).1
}
