//! One piece of advice as a card.

use egui::{Align, Label, Layout, Ui, vec2};

use crate::app::theme::{bold, palette};
use crate::app::{requests, widgets};
use crate::games::ti4::Battle;
use crate::scenario::Value;
use crate::scenario::plugins::ti4::advice::Tip;

const BUTTON_ROOM: f32 = 64.0;

/// A card with the sentence, its gain and its Apply button. Returns the battle if that is clicked.
pub fn show(ui: &mut Ui, tip: &Tip) -> Option<Battle> {
    let card = widgets::card(ui, |ui| {
        ui.horizontal_top(|ui| {
            let width = ui.available_width() - if tip.applied.is_some() { BUTTON_ROOM } else { 0.0 };
            ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.add(Label::new(headline(ui, tip)).wrap());
                widgets::hint(ui, tip.detail.replace(" %", "\u{a0}%"));
            });
            tip.applied.as_ref().and_then(|battle| apply(ui, &tip.text, battle))
        })
    });
    card.inner.inner
}

fn headline(ui: &Ui, tip: &Tip) -> egui::text::LayoutJob {
    let mut line = egui::text::LayoutJob::default();
    let mut append = |text: egui::RichText| text.append_to(&mut line, ui.style(), Default::default(), Align::Center);
    append(bold(&tip.text).color(palette(ui).text));
    if let Some(gain) = &tip.gain {
        append(bold(": ").color(palette(ui).text));
        append(bold(gain.to_string().replace(' ', "\u{a0}")).color(colour(ui, gain)));
    }
    line
}

pub fn colour(ui: &Ui, gain: &Value) -> egui::Color32 {
    if gain.number().is_some_and(|gain| gain < 0.0) { palette(ui).error } else { palette(ui).good }
}

pub fn apply(ui: &mut Ui, what: &str, battle: &Battle) -> Option<Battle> {
    let button = ui.button("Apply").accessible_name(format!("Apply: {what}"));
    button.clicked().then(|| applied(ui, battle.clone()))
}

pub fn applied(ui: &Ui, battle: Battle) -> Battle {
    requests::notify(ui.ctx(), "Applied. Undo takes it back.");
    battle
}
