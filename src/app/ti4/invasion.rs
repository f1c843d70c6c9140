//! Where an attempt on the planet succeeds or fails.

use std::ops::Range;

use egui::{Align, Label, RichText, Ui};

use super::{row_in, strip};
use crate::app::theme::{bold, palette};
use crate::app::widgets;
use crate::games::Side;
use crate::games::ti4::{Odds, Outcome, Setback};
use crate::scenario::percent;
use crate::scenario::plugins::ti4::{OUTCOMES, outcomes, shown};

pub fn show(ui: &mut Ui, odds: &Odds) {
    widgets::section(ui, "How the attempt ends");
    // Each setback takes its share from the defender's end of the line. What is left is the attacker's.
    let mut left = 1.0;
    for &(setback, chance) in &odds.setbacks {
        let words = (setback.name(), explanation(setback));
        stage(ui, words, left - chance..left, shown::setback(odds, chance), Side::Defender);
        left -= chance;
    }
    let words = ("Planet taken", "The attacker has ground forces left on it.");
    stage(ui, words, 0.0..left, shown::outcome(odds, &odds.outcomes, Outcome::AttackerWins), Side::Attacker);

    let Some(space) = &odds.space else { return };
    widgets::section(ui, "The space combat alone");
    widgets::outcome_bar(ui, &outcomes(space), 10.0);
    for (outcome, tone) in OUTCOMES.into_iter().filter(|&(outcome, _)| space[outcome] > 0.0) {
        let line = strip(ui, 16.0);
        let name = &mut row_in(ui, line, Align::Min, (outcome, "name"));
        name.colored_label(palette(name).tone(tone), "■");
        name.label(outcome.name());
        row_in(ui, line, Align::Max, (outcome, "chance")).label(bold(percent(shown::outcome(odds, space, outcome))));
    }
}

fn explanation(setback: Setback) -> &'static str {
    match setback {
        Setback::Space => "The attacker does not clear the space area.",
        Setback::Retreat => "The attacker's ships leave the space combat.",
        Setback::NothingToLand => "No ground force came, or kept its ride.",
        Setback::Landing => "It fails before any ground combat.",
        Setback::GroundCombat => "The ground combat is lost or drawn.",
    }
}

fn stage(ui: &mut Ui, (name, explanation): (&str, &str), span: Range<f64>, chance: f64, gainer: Side) {
    let line = strip(ui, 18.0);
    let words = &mut row_in(ui, line.with_max_x(line.right() - 60.0), Align::Min, (name, "name"));
    words.label(name);
    words.add(Label::new(RichText::new(explanation).small().weak()).truncate());
    row_in(ui, line, Align::Max, (name, "chance")).label(bold(percent(chance)));
    let track = strip(ui, 10.0);
    let at = |share: f64| egui::lerp(track.x_range(), share.clamp(0.0, 1.0) as f32);
    let bar = track.with_min_x(at(span.start).min(at(span.end) - 1.5)).with_max_x(at(span.end));
    ui.painter().rect_filled(track, 4, palette(ui).control.gamma_multiply(0.6));
    ui.painter_at(bar).rect_filled(track, 4, palette(ui).side(gainer));
    ui.add_space(4.0);
}
