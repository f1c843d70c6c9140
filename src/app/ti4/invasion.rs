//! Where an attempt on the planet succeeds or fails.

use egui::{Align, Color32, RichText, Ui};

use super::{row_in, strip};
use crate::app::theme::{bold, palette};
use crate::app::widgets;
use crate::games::Side;
use crate::games::ti4::{Odds, Outcome, Setback};
use crate::scenario::percent;
use crate::scenario::plugins::ti4::{chance_shown, outcomes};

pub fn show(ui: &mut Ui, odds: &Odds) {
    let palette = palette(ui);
    widgets::section(ui, "How the attempt ends");
    // Each bar starts where the one before ends, so that together they fill the line.
    let mut start = 0.0;
    for &(setback, chance) in &odds.setbacks {
        let colour = palette.page.lerp_to_gamma(palette.side(Side::Defender), 0.85);
        stage(ui, setback.name(), explanation(setback), start..start + chance, chance_shown(odds, chance), colour);
        start += chance;
    }
    let taken = chance_shown(odds, odds.outcomes[Outcome::AttackerWins]);
    let explanation = "The attacker ends with ground forces on the planet.";
    stage(ui, "Planet taken", explanation, start..1.0, taken, palette.side(Side::Attacker));

    let Some(space) = &odds.space else { return };
    ui.add_space(6.0);
    widgets::section(ui, "The space combat alone");
    let outcomes = outcomes(space);
    widgets::outcome_bar(ui, &outcomes, 10.0);
    ui.horizontal_wrapped(|ui| {
        for outcome in outcomes.iter().filter(|outcome| outcome.chance > 0.0) {
            ui.colored_label(palette.tone(outcome.tone), "■");
            let words = format!("{} in space: {}", outcome.label, percent(chance_shown(odds, outcome.chance)));
            ui.add(egui::Label::new(RichText::new(words.replace(" in space", "")).size(12.0)).extend())
                .accessible_name(words);
            ui.add_space(4.0);
        }
    });
}

fn explanation(setback: Setback) -> &'static str {
    match setback {
        Setback::Space => "The attacker does not end up alone in the space area.",
        Setback::Retreat => "The attacker's ships leave the space combat.",
        Setback::NothingToLand => "No ground force is there to land: none came, or they lost their ride.",
        Setback::Landing => "The landing fails before any ground combat, as under space cannon fire.",
        Setback::GroundCombat => "The ground combat is lost or drawn.",
    }
}

fn stage(ui: &mut Ui, name: &str, explanation: &str, span: std::ops::Range<f64>, chance: f64, colour: Color32) {
    let line = strip(ui, 24.0);
    row_in(ui, line, Align::Min, (name, "name")).label(name).on_hover_text(explanation);
    row_in(ui, line, Align::Max, (name, "chance")).label(bold(percent(chance)));
    let track = line.with_min_x(line.left() + 156.0).with_max_x(line.right() - 66.0).shrink2(egui::vec2(0.0, 4.0));
    let at = |share: f64| egui::lerp(track.x_range(), share.min(1.0) as f32);
    ui.painter().rect_filled(track, 4, ui.visuals().faint_bg_color);
    ui.painter().rect_filled(track.with_min_x(at(span.start)).with_max_x(at(span.end)), 3, colour);
}
