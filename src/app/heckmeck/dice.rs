//! The dice kept and the dice just rolled.

use egui::{Align, Button, Layout, Sense, StrokeKind, Ui, Vec2, vec2};

use super::pieces;
use crate::app::theme::palette;
use crate::app::widgets::{self, ParsedField, Stepper};
use crate::games::heckmeck::{Face, MOST_DICE, Move, Position};
use crate::odds::Sampler;

const DIE: f32 = 38.0;
const SMALL_DIE: f32 = 26.0;

pub fn show(ui: &mut Ui, position: &mut Position) {
    let turn = position.turn();
    let mut roll = position.roll().to_vec();
    let before = (turn, roll.clone());

    let worm = if turn.has(Face::Worm) || position.kept.is_empty() { "" } else { ", no worm yet" };
    widgets::section(ui, &format!("Kept: total {}{worm}", turn.total));
    dice_row(ui, "kept", &mut position.kept, position.dice, |_| false);

    let turn = position.turn();
    let slots = if turn.can_roll() { turn.dice_left } else { 0 };
    let title = match usize::from(slots).saturating_sub(roll.len()) {
        _ if slots == 0 => "Rolled: no roll is left".to_owned(),
        0 => "Rolled".to_owned(),
        missing => format!("Rolled: {missing} to enter"),
    };
    widgets::section(ui, &title);
    dice_row(ui, "rolled", &mut roll, slots, |face| turn.has(face));

    ui.add_space(4.0);
    ui.horizontal(|ui| {
        if ui
            .add_enabled(turn.can_roll(), Button::new("🎲 Roll"))
            .accessible_name("Roll at random")
            .on_hover_text("Roll at random")
            .clicked()
        {
            position.rolled = None;
            position.play(Move::Roll, &mut Sampler::new(rand::random()));
            roll = position.roll().to_vec();
        }
        if ui.add_enabled(position.kept.len() + roll.len() > 0, Button::new("Clear dice")).clicked() {
            position.kept.clear();
            roll.clear();
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(Stepper::new(&mut position.dice, 1..=MOST_DICE, "dice in the game"));
            ui.weak("Dice in the game");
        });
    });

    if before != (position.turn(), roll.clone()) {
        position.set_roll(roll);
    }
}

/// The dice, which a click takes away, over the faces and the text field that add them.
fn dice_row(ui: &mut Ui, which: &str, dice: &mut Vec<Face>, slots: u8, is_spent: impl Fn(Face) -> bool) {
    let mut removed = None;
    ui.horizontal_wrapped(|ui| {
        ui.set_min_height(DIE);
        // A file may hold any number, and one too many is enough to show.
        for (index, &face) in dice.iter().enumerate().take(usize::from(MOST_DICE) + 1) {
            let response = pieces::button(ui, Vec2::splat(DIE), &format!("Remove {which} die {}, a {face}", index + 1));
            let mut painter = ui.painter().clone();
            painter.multiply_opacity(if is_spent(face) { 0.4 } else { 1.0 });
            pieces::die(&painter, response.rect, face);
            let spent = if is_spent(face) { "This face is already kept. " } else { "" };
            if response.on_hover_text(format!("{spent}Click to remove the die.")).clicked() {
                removed = Some(index);
            }
        }
        for _ in dice.len()..usize::from(slots) {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(DIE), Sense::hover());
            ui.painter().rect(rect, 7, ui.visuals().faint_bg_color, (1.0, palette(ui).line), StrokeKind::Inside);
        }
    });
    if let Some(index) = removed {
        dice.remove(index);
    }
    ui.allocate_ui_with_layout(vec2(ui.available_width(), SMALL_DIE), Layout::left_to_right(Align::Center), |ui| {
        ui.add_enabled_ui(dice.len() < usize::from(slots), |ui| {
            ui.weak("Add");
            for face in Face::ALL {
                let response = pieces::button(ui, Vec2::splat(SMALL_DIE), &format!("Add a {which} {face}"));
                pieces::die(ui.painter(), response.rect, face);
                dice.extend(response.clicked().then_some(face));
            }
        });
        let field = ParsedField {
            name: &format!("Type the {which} dice"),
            shown: dice.iter().take(60).map(|face| face.symbol()).collect(),
            hint: "or type: 55W",
            width: ui.available_width().min(124.0),
            align: Align::Min,
        };
        if let Some(typed) = field.show(ui, Face::parse_all) {
            *dice = typed;
        }
    });
}
