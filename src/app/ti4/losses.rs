//! What the battle costs, and each unit's chance to live through it.

use egui::{Align2, FontId, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::silhouette::Silhouette;
use super::strip;
use crate::app::theme::{bold_font, palette};
use crate::app::widgets::{self, Graph};
use crate::games::Side;
use crate::games::ti4::{Kind, Odds, UnitOdds};
use crate::scenario::plugins::ti4::{shown, tables};
use crate::scenario::{Series, Tone, Value, percent, whole_percent};

pub fn show(ui: &mut Ui, odds: &Odds) {
    Side::BOTH.into_iter().for_each(|side| survival(ui, odds, side));
    plot(ui, odds);
    widgets::export_csv_button(ui, || tables::losses(odds));
}

fn survival(ui: &mut Ui, odds: &Odds, side: Side) {
    let palette = palette(ui);
    ui.add_space(2.0);
    let heading = strip(ui, 18.0);
    let painter = ui.painter();
    let title =
        painter.text(heading.left_center(), Align2::LEFT_CENTER, side.title(), bold_font(13.0), palette.side(side));
    let font = FontId::proportional(12.0);
    painter.text(title.right_center() + vec2(8.0, 0.0), Align2::LEFT_CENTER, "chance to survive", font, palette.weak);
    let lost = format!("loses {} resources", Value::Number(odds.sides[side].resources_lost));
    let label =
        super::row_in(ui, heading, egui::Align::Max, ("lost", side)).label(egui::RichText::new(lost).size(12.0));
    label.on_hover_text("The cost of the units lost, averaged over every way that the battle can go.");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        odds.sides[side].units.iter().for_each(|unit| unit_row(ui, odds, side, unit));
    });
}

/// One box a unit, coloured by its chance to survive.
fn unit_row(ui: &mut Ui, odds: &Odds, side: Side, unit: &UnitOdds) {
    let palette = palette(ui);
    let line = strip(ui, 20.0);
    let (painter, colour) = (ui.painter(), palette.side(side));
    Silhouette { kind: unit.kind, side, is_damaged: false }.paint(
        painter,
        line.left_center() + vec2(8.0, 0.0),
        15.0,
        colour,
    );
    painter.text(
        line.left_center() + vec2(22.0, 0.0),
        Align2::LEFT_CENTER,
        unit.kind,
        FontId::proportional(12.0),
        palette.text,
    );
    let boxes = line.with_min_x(line.left() + 104.0);
    let count = unit.survival.len().max(unit.start.into());
    let pitch = (boxes.width() / count as f32).min(62.0);
    let chances: Vec<_> = (1..=count).map(|count| shown::survival(odds, side, unit, count as u16)).collect();
    let chance = |place: usize| chances[place];
    for place in 0..count {
        let gap = if pitch > 6.0 { 2.0 } else { 0.0 };
        let cell = Rect::from_min_size(boxes.min + vec2(pitch * place as f32, 0.0), vec2(pitch - gap, line.height()));
        let radius = if pitch > 12.0 { 3 } else { 0 };
        painter.rect_filled(cell, radius, palette.page.lerp_to_gamma(colour, 0.06 + 0.44 * chance(place) as f32));
        let text = if pitch >= 52.0 { percent(chance(place)) } else { whole_percent(chance(place)) };
        if pitch >= 23.0 {
            painter.text(cell.center(), Align2::CENTER_CENTER, text, FontId::proportional(11.0), palette.text);
        }
    }
    let words =
        |place: usize| format!("At least {} left: {}", unit.kind.counted(place as u16 + 1), percent(chance(place)));
    let used = boxes.with_max_x(boxes.left() + pitch * count as f32);
    let response = ui.interact(used, ui.scope_id().with((side, unit.kind)), Sense::hover());
    response.widget_info(|| {
        let all: Vec<_> = (0..count).map(words).collect();
        WidgetInfo::labeled(Role::Label, true, format!("{}. {}", side.title(), all.join(". ")))
    });
    if let Some(pointer) = response.hover_pos().filter(|_| count > 0) {
        response.on_hover_text_at_pointer(words((((pointer.x - boxes.left()) / pitch) as usize).min(count - 1)));
    }
}

fn plot(ui: &mut Ui, odds: &Odds) {
    let lost =
        |side: Side, kind| odds.sides[side].units.iter().find(|unit| unit.kind == kind).map_or(0.0, |unit| unit.lost);
    let is_touched = |kind: &Kind| Side::BOTH.iter().any(|&side| lost(side, *kind).abs() > 1e-9);
    let kinds: Vec<_> = Kind::ALL.into_iter().filter(is_touched).collect();
    if kinds.is_empty() {
        return;
    }
    widgets::section(ui, "Units lost, on average");
    let letters = (ui.available_width() / kinds.len() as f32 / 7.5) as usize;
    let kind_at = |place: f64| kinds.get(place as usize).filter(|_| place >= 0.0);
    let name = |place| {
        let name = kind_at(place).map_or("", |kind| kind.name());
        if name.len() > letters { format!("{}.", &name[..letters.clamp(3, 5)]) } else { name.to_owned() }
    };
    let describe = |place| {
        let Some(&kind) = kind_at(place) else { return String::new() };
        let [attacker, defender] = Side::BOTH.map(|side| Value::Number(lost(side, kind)));
        format!("{} lost\nAttacker: {attacker}\nDefender: {defender}", kind.plural())
    };
    let mut graph = Graph::new("Expected losses")
        .height((ui.available_width() * 0.3).clamp(130.0, 220.0))
        .x_names(name)
        .hover(describe);
    for side in Side::BOTH {
        let points = kinds.iter().enumerate().map(|(place, &kind)| [place as f64, lost(side, kind)]);
        graph = graph.bars(Series::new(side.title(), Tone::Side(side), points));
    }
    graph.show(ui);
}
