//! One side's card in the editor.

use egui::{Align, Button, Label, Layout, RichText, Role, Ui, WidgetInfo, vec2};

use super::{custom, roster};
use crate::app::theme::{bold, palette};
use crate::app::widgets::{self, Stepper};
use crate::games::Side;
use crate::games::heroscape::{Army, Bearing, CardId, Duel, PowerId, Unit, limits};
use crate::scenario::plugins::heroscape::printed_numbers;

pub fn edit(ui: &mut Ui, duel: &mut Duel, side: Side) {
    let before = duel.army(side).clone();
    let army = duel.army_mut(side);
    header(ui, army, side);
    match &mut army.unit {
        Unit::Card(id) => printed(ui, *id),
        Unit::Custom(card) => custom::edit(ui, card, side),
    }
    ui.add_space(2.0);
    if situation(ui, army, side) && army.height_advantage {
        duel.army_mut(side.other()).height_advantage = false;
    }
    powers(ui, duel, side);
    let army = duel.army_mut(side);
    if army.unit != before.unit || army.copies != before.copies {
        army.fit_to_card();
    }
}

fn header(ui: &mut Ui, army: &mut Army, side: Side) {
    ui.horizontal(|ui| {
        let title = ui.label(bold(side.title()).color(palette(ui).side(side)));
        ui.add_space(62.0 - title.rect.width());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Unit::Card(id) = army.unit {
                let button = ui.button("Edit").accessible_name(format!("Edit {side} card"));
                if button.on_hover_text("Change the numbers and powers of a copy of this card").clicked() {
                    army.unit = Unit::Custom(id.card().clone());
                }
            }
            let name = if let Unit::Card(id) = army.unit { id.name() } else { "Custom card" };
            let button = Button::new(bold(name)).right_text("⏷").truncate().min_size(vec2(ui.available_width(), 0.0));
            let button = ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(button)).inner;
            let button = button.accessible_name(format!("{} card", side.title()));
            if let Some(id) = widgets::picker(&button, "Search the roster", || roster::choices(CardId::all())) {
                *army = Army { height_advantage: army.height_advantage, ..Army::of(id) };
            }
        });
    });
}

fn printed(ui: &mut Ui, id: CardId) {
    let (card, [general, species, class, _]) = (id.card(), id.lineage());
    let about = format!("{} · {general} · {species} {class} · {} points", roster::kind(card), card.points);
    ui.add(Label::new(RichText::new(about).size(12.0).weak()).truncate());
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (label, number) in printed_numbers(card) {
            ui.label(RichText::new(label).size(12.0).weak());
            ui.label(bold(number.to_string()));
            ui.add_space(8.0);
        }
    });
}

/// Wounds, copies and height. Returns whether the height changed.
fn situation(ui: &mut Ui, army: &mut Army, side: Side) -> bool {
    let colour = palette(ui).side(side);
    let row = ui.horizontal(|ui| {
        let (most_wounds, most_copies) = (army.full_life().saturating_sub(1), army.most_copies());
        let wounds = Stepper::new(&mut army.wounds, 0..=most_wounds, format!("{side} wounds")).colour(colour);
        custom::field(ui, "Wounds", wounds).on_hover_text("Life already lost, over all the side's figures");
        ui.add_enabled_ui(army.card().allows_copies() || army.copies != 1, |ui| {
            let copies = Stepper::new(&mut army.copies, 1..=most_copies, format!("{side} copies"));
            custom::field(ui, "Copies", copies).on_disabled_hover_text("Only a common card can be fielded twice");
        });
        let height =
            ui.checkbox(&mut army.height_advantage, "Higher").accessible_name(format!("{} is higher", side.title()));
        height.on_hover_text("Height advantage: one more die for normal attacks and for defense").changed()
    });
    row.inner
}

fn powers(ui: &mut Ui, duel: &mut Duel, side: Side) {
    let bearings = duel.bearings(side);
    let army = duel.army_mut(side);
    let editable = matches!(army.unit, Unit::Custom(_));
    let mut removed = None;
    ui.separator();
    ui.spacing_mut().item_spacing.y = 1.0;
    // A file may list any number, and one too many is enough to show.
    for (slot, &(power, bearing)) in bearings.iter().enumerate().take(limits::POWERS + 1) {
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 22.0), Layout::right_to_left(Align::Center), |ui| {
            if editable && widgets::icon_button(ui, "×", &format!("Remove {side} {}", power.name())).clicked() {
                removed = Some(slot);
            }
            if bearing == Bearing::Counts || army.uses.contains_key(&power) {
                uses(ui, army, power, side);
            } else {
                widgets::hint(ui, bearing.in_words());
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| power_name(ui, power, bearing));
        });
    }
    if let Unit::Custom(card) = &mut army.unit {
        if let Some(slot) = removed {
            card.powers.remove(slot);
        }
        ui.add_space(3.0);
        custom::add_power(ui, card, side);
    }
}

fn power_name(ui: &mut Ui, power: PowerId, bearing: Bearing) {
    let palette = palette(ui);
    let (mark, mark_colour, colour) = match bearing {
        Bearing::Counts => ("✔", palette.good, palette.text),
        Bearing::LeftOut => ("⚠", palette.warning, palette.text),
        Bearing::NotHere | Bearing::Never => ("–", palette.weak, palette.weak),
    };
    ui.add_sized([14.0, 18.0], Label::new(RichText::new(mark).size(12.0).color(mark_colour)));
    let name = Label::new(RichText::new(power.name()).color(colour)).truncate().show_tooltip_when_elided(false);
    let name = ui.add(name);
    name.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{}: {}", power.name(), bearing.in_words())));
    name.on_hover_ui(|ui| {
        ui.label(bold(power.name()));
        ui.label(power.description());
    });
}

/// A stepper for a power with limited uses.
fn uses(ui: &mut Ui, army: &mut Army, power: PowerId, side: Side) {
    let Some((stock, most)) = army.stock(power).zip(army.most_uses(power)) else {
        widgets::hint(ui, Bearing::Counts.in_words());
        return;
    };
    let mut left = army.uses.get(&power).copied().unwrap_or(stock);
    let before = left;
    ui.add(Stepper::new(&mut left, 0..=most, format!("{side} uses of {}", power.name())));
    widgets::hint(ui, "uses");
    if left != before {
        army.uses.remove(&power);
        army.uses.extend((left != stock).then_some((power, left)));
    }
}
