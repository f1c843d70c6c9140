//! How a game plugs into the window.

use std::any::Any;

use egui::Ui;

use super::widgets;
use crate::scenario::{Game, Plugin, Report, Solved, guarded};

/// A game's editor and results. The value holds what is not part of the scenario: the open tab, extra jobs.
pub trait View: Default + 'static {
    type Setup: Plugin;

    /// The least width of the editor, in points. It gets more in a wide window.
    const EDITOR_WIDTH: f32;
    /// For Help: each number on screen, and what it means in a player's words.
    const GLOSSARY: &'static [(&'static str, &'static str)];

    /// Drawn in a vertical scroll area. Solving, undo and saving follow from the change to `setup`.
    fn editor(&mut self, ui: &mut Ui, setup: &mut Self::Setup);

    /// The answer in large type, above the results.
    fn headline(&mut self, ui: &mut Ui, _setup: &Self::Setup, _odds: &Odds<Self>, report: &Report) {
        widgets::outcome_summary(ui, report);
    }

    /// Drawn in a vertical scroll area. `odds` is always that of `setup`, which trails the editor while a solve runs.
    /// A setup that is returned replaces the one in the editor, as one step of undo.
    fn results(&mut self, ui: &mut Ui, setup: &Self::Setup, odds: &Odds<Self>) -> Option<Self::Setup>;

    /// Called when the results on screen go out of date or out of sight: the place to suspend extra jobs.
    fn suspend(&mut self) {}

    /// Called when another scenario has been opened: the place to drop what was chosen for the one before.
    fn start_afresh(&mut self) {}
}

pub type Odds<V> = <<V as View>::Setup as Plugin>::Odds;

/// A [`View`] whose game is not known until run time. Given another game's setup, it draws nothing.
pub(super) trait AnyView {
    fn editor_width(&self) -> f32;
    fn glossary(&self) -> &'static [(&'static str, &'static str)];
    fn show_editor(&mut self, ui: &mut Ui, game: &mut Game);
    fn show_headline(&mut self, ui: &mut Ui, solved: &dyn Solved, report: &Report);
    fn show_results(&mut self, ui: &mut Ui, solved: &dyn Solved) -> Option<Game>;
    fn suspend_jobs(&mut self);
    fn meet_another_scenario(&mut self);
}

impl<V: View> AnyView for V {
    fn editor_width(&self) -> f32 {
        V::EDITOR_WIDTH
    }

    fn glossary(&self) -> &'static [(&'static str, &'static str)] {
        V::GLOSSARY
    }

    fn show_editor(&mut self, ui: &mut Ui, game: &mut Game) {
        if let Some(setup) = (game.setup_mut() as &mut dyn Any).downcast_mut() {
            shielded(ui, |ui| self.editor(ui, setup));
        }
    }

    fn show_headline(&mut self, ui: &mut Ui, solved: &dyn Solved, report: &Report) {
        if let Some((setup, odds)) = typed::<V>(solved) {
            shielded(ui, |ui| self.headline(ui, setup, odds, report));
        }
    }

    fn show_results(&mut self, ui: &mut Ui, solved: &dyn Solved) -> Option<Game> {
        let (setup, odds) = typed::<V>(solved)?;
        shielded(ui, |ui| self.results(ui, setup, odds))?.map(Into::into)
    }

    fn suspend_jobs(&mut self) {
        self.suspend();
    }

    fn meet_another_scenario(&mut self) {
        self.start_afresh();
    }
}

fn typed<V: View>(solved: &dyn Solved) -> Option<(&V::Setup, &Odds<V>)> {
    let (setup, odds) = solved.parts();
    setup.downcast_ref().zip(odds.downcast_ref())
}

/// The window reopens as it was left, so a view that panics on some setup would otherwise end every later start too.
fn shielded<R>(ui: &mut Ui, draw: impl FnOnce(&mut Ui) -> R) -> Option<R> {
    // Tests must see the panic.
    if cfg!(debug_assertions) {
        return Some(draw(ui));
    }
    guarded(|| Ok(draw(ui))).map_err(|message| widgets::error(ui, &message)).ok()
}
