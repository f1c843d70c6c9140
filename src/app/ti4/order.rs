//! A side's casualty order, to drag or to move by keyboard.

use egui::{
    Align, Align2, Button, CursorIcon, FontId, Key, Modifiers, Popup, Rect, Response, Role, Sense, Ui, WidgetInfo,
    pos2, vec2,
};

use super::silhouette::Silhouette;
use super::{row_in, strip};
use crate::app::theme::{bold, palette};
use crate::app::widgets;
use crate::games::Side;
use crate::games::ti4::{Battle, Preset, Step};

const ROW: f32 = 24.0;

pub fn show(ui: &mut Ui, battle: &mut Battle, side: Side) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let is_fixed = battle[side].faction.is_some_and(|faction| faction.unplayed);
    let line = strip(ui, 24.0);
    let title = row_in(ui, line, Align::Min, "title").label(bold("Casualty order").size(12.0).color(palette(ui).weak));
    title.on_hover_text(
        "Each hit takes the first step that is possible. Drag a step, or focus it and press Alt+↑ or Alt+↓.",
    );
    presets(&mut row_in(ui, line, Align::Max, "presets"), battle, side);
    let mut steps = battle.steps(side);
    if steps.is_empty() {
        widgets::hint(ui, "No unit here can take a hit.");
        return;
    }
    if is_fixed {
        ui.disable();
    }
    let list = strip(ui, ROW * steps.len() as f32);
    let mut moved = None;
    for (place, &step) in steps.iter().enumerate() {
        let slot = Rect::from_min_size(list.min + vec2(0.0, ROW * place as f32), vec2(list.width(), ROW - 2.0));
        let to = step_row(ui, list, slot, side, step, place).map(|to| to.min(steps.len() - 1));
        moved = moved.or(to.filter(|&to| to != place).map(|to| (place, to)));
    }
    if let Some((from, to)) = moved {
        let step = steps.remove(from);
        steps.insert(to, step);
        battle[side].set_order(steps);
    }
}

fn presets(ui: &mut Ui, battle: &mut Battle, side: Side) {
    let is_default = battle[side].casualty_order.is_empty();
    let steps = battle.steps(side);
    let is_in_use = |preset: &Preset| !is_default && preset.order(battle, side) == steps;
    // Presets can agree on a small fleet: the one last picked then gives the name.
    let memory = ui.scope_id().with("picked");
    let picked = ui.data(|data| data.get_temp::<Preset>(memory));
    let current = picked.into_iter().chain(Preset::ALL).find(is_in_use);
    let name = current.map_or(if is_default { "Default" } else { "Your own" }, Preset::name);
    let button = ui.add(Button::new(egui::RichText::new(format!("{name} ⏷")).size(12.0)).frame_when_inactive(false));
    Popup::menu(&button.accessible_name(format!("{} casualty presets", side.title()))).show(|ui| {
        let default =
            ui.selectable_label(is_default, "Default").on_hover_text("Sustain first, then lose the small units.");
        if default.clicked() {
            battle[side].casualty_order.clear();
        }
        for preset in Preset::ALL {
            if ui.selectable_label(current == Some(preset), preset.name()).on_hover_text(preset.description()).clicked()
            {
                battle[side].casualty_order = preset.order(battle, side);
                ui.data_mut(|data| data.insert_temp(memory, preset));
            }
        }
    });
}

/// Returns the place that the step is to move to.
fn step_row(ui: &Ui, list: Rect, slot: Rect, side: Side, step: Step, place: usize) -> Option<usize> {
    let palette = palette(ui);
    let row = ui.interact(slot, ui.scope_id().with(step), Sense::click_and_drag()).on_hover_cursor(CursorIcon::Grab);
    row.widget_info(|| WidgetInfo::labeled(Role::ListItem, ui.is_enabled(), format!("{}: {step}", side.title())));
    if row.clicked() || row.drag_started() {
        row.request_focus();
    }
    let place_at = |pointer: egui::Pos2| ((pointer.y.min(list.bottom() - 1.0) - list.top()) / ROW) as usize;
    // The list changes only on release, so that a drag is one step of undo.
    let mut to = release(ui).filter(|_| row.drag_stopped()).map(place_at);
    let mut painter = ui.painter().clone();
    let mut rect = slot;
    if let Some(pointer) = row.interact_pointer_pos().filter(|_| row.dragged()) {
        let target = place_at(pointer);
        painter.set_layer_id(egui::LayerId::new(egui::Order::Tooltip, row.id));
        let mark = list.top() + ROW * (target + usize::from(target > place)) as f32 - 1.0;
        ui.painter().rect_stroke(slot, 5, (1.0, palette.line), egui::StrokeKind::Inside);
        ui.painter().hline(list.x_range(), mark, (2.0, palette.accent));
        rect = Rect::from_center_size(pos2(slot.center().x + 14.0, list.y_range().clamp(pointer.y)), slot.size());
        rect.max.x -= 90.0;
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
    let is_lit = row.contains_pointer() && ui.ctx().dragged_id().is_none() || row.has_focus();
    let outline = if row.has_focus() { palette.accent } else { palette.line };
    painter.rect(
        rect,
        5,
        if is_lit { palette.control } else { palette.card },
        (1.0, outline),
        egui::StrokeKind::Inside,
    );
    paint_step(&painter, ui, rect, side, step, place);
    if row.has_focus() {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::ALT, key));
        to = to
            .or(pressed(Key::ArrowUp).then(|| place.saturating_sub(1)))
            .or(pressed(Key::ArrowDown).then_some(place + 1));
    }
    if !row.dragged() {
        let arrow = |number: f32, glyph, way| {
            arrow(ui, &row, number, is_lit.then_some(glyph), format!("Move {side} {step} {way}"))
        };
        to = to
            .or(arrow(1.0, "⏶", "up").then(|| place.saturating_sub(1)))
            .or(arrow(0.0, "⏷", "down").then_some(place + 1));
    }
    if !is_lit {
        painter.text(
            rect.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            "≡",
            FontId::proportional(14.0),
            palette.weak,
        );
    }
    to
}

/// Where a button was let go in this frame. The pointer may have moved on since.
fn release(ui: &Ui) -> Option<egui::Pos2> {
    ui.input(|input| {
        input.events.iter().find_map(|event| match *event {
            egui::Event::PointerButton { pos, pressed: false, .. } => Some(pos),
            _ => None,
        })
    })
}

fn paint_step(painter: &egui::Painter, ui: &Ui, rect: Rect, side: Side, step: Step, place: usize) {
    let palette = palette(ui);
    let at = |x: f32| rect.left_center() + vec2(x, 0.0);
    painter.text(at(13.0), Align2::CENTER_CENTER, place + 1, FontId::proportional(11.0), palette.weak);
    let (verb, is_damaged) = match step {
        Step::Sustain(_) => ("Sustain", true),
        Step::Lose(_) => ("Lose", false),
    };
    Silhouette { kind: step.kind(), side, is_damaged }.paint(painter, at(34.0), 15.0, palette.side(side));
    painter.text(at(50.0), Align2::LEFT_CENTER, verb, FontId::proportional(12.0), palette.weak);
    painter.text(at(100.0), Align2::LEFT_CENTER, step.kind(), FontId::proportional(13.0), palette.text);
}

/// The `number`th button from the right of a row. The row itself takes the keyboard.
fn arrow(ui: &Ui, row: &Response, number: f32, glyph: Option<&str>, name: String) -> bool {
    let rect = Rect::from_center_size(row.rect.right_center() - vec2(12.0 + 20.0 * number, 0.0), vec2(20.0, 20.0));
    let button = ui.interact(rect, row.id.with(&name), Sense::CLICK);
    button.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), &name));
    if let Some(glyph) = glyph {
        let colour = if button.hovered() { palette(ui).text } else { palette(ui).weak };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, glyph, FontId::proportional(13.0), colour);
    }
    button.clicked()
}
