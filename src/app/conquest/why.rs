//! The working, from each army's power to the buy-back.

use egui::{Align2, FontId, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::army_colour;
use crate::app::theme::{bold_font, palette};
use crate::app::widgets;
use crate::games::conquest::{Battle, Odds, Standing, Unit, army_name};
use crate::scenario::plugins::conquest::{buy_back_table, decimal, exact, exposure_table, power_table, why};

const ROW: f32 = 28.0;
const NAME_WIDTH: f32 = 62.0;

pub fn show(ui: &mut Ui, battle: &Battle, odds: &Odds) {
    widgets::section(ui, "What each army is up against: the least wins");
    bars(ui, odds);
    for sentence in why(odds) {
        ui.label(sentence);
    }
    for table in [power_table(odds), exposure_table(odds)].into_iter().chain(odds.winner.map(|_| buy_back_table(odds)))
    {
        widgets::section(ui, &table.title);
        widgets::table(ui, &table);
    }
    widgets::hint(ui, battle.assumptions().collect::<Vec<_>>().join(" "));
}

/// A bar for each army, split into its three exposures, with a line at the least.
fn bars(ui: &mut Ui, odds: &Odds) {
    let palette = palette(ui);
    let size = vec2(ui.available_width(), ROW * odds.armies.len() as f32);
    let (area, response) = ui.allocate_exact_size(size, Sense::click());
    let longest = odds.armies.iter().map(|it| it.up_against.to_f64()).fold(f64::MIN_POSITIVE, f64::max);
    let value_width = if longest < 10_000.0 { 84.0 } else { 116.0 };
    let length = |value: f64| (value / longest) as f32 * (area.width() - NAME_WIDTH - value_width);
    let painter = ui.painter();
    for (index, standing) in odds.armies.iter().enumerate() {
        let (middle, colour) = (area.top() + ROW * (index as f32 + 0.5), army_colour(ui, index));
        painter.text(pos2(area.left(), middle), Align2::LEFT_CENTER, army_name(index), bold_font(13.0), colour);
        let mut left = area.left() + NAME_WIDTH;
        for (unit, strength) in Unit::ALL.into_iter().zip([0.55, 0.4, 0.27]) {
            let width = length(standing.exposures[unit as usize].to_f64());
            let part = Rect::from_min_size(pos2(left, middle - 11.0), vec2((width - 1.0).max(0.0), 22.0));
            painter.rect_filled(part, 3, palette.page.lerp_to_gamma(colour, strength));
            if width > 56.0 {
                painter.text(
                    part.center(),
                    Align2::CENTER_CENTER,
                    unit.plural(),
                    FontId::proportional(11.0),
                    palette.text,
                );
            }
            left += width;
        }
        let font = if odds.least.contains(&index) { bold_font(13.0) } else { FontId::proportional(13.0) };
        painter.text(
            pos2(area.right() - 6.0, middle),
            Align2::RIGHT_CENTER,
            decimal(standing.up_against),
            font,
            palette.text,
        );
    }
    let least = length(odds.armies[odds.least[0]].up_against.to_f64());
    painter.vline(area.left() + NAME_WIDTH + least, area.y_range(), (1.5, palette.text));

    let name = "What each army is up against";
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
    widgets::offer_png(ui, &response, name, area);
    if let Some(pointer) = response.hover_pos() {
        let index = (((pointer.y - area.top()) / ROW) as usize).min(odds.armies.len() - 1);
        response.on_hover_text_at_pointer(breakdown(index, &odds.armies[index]));
    }
}

fn breakdown(index: usize, standing: &Standing) -> String {
    let line = |unit: Unit| {
        let (share, whole) = (standing.army.powers()[unit as usize], standing.army.power());
        let (facing, exposure) = (standing.facing[unit as usize], standing.exposures[unit as usize]);
        let equals = if exposure.is_short_decimal() { "= " } else { "" };
        format!("\n{}: {share}/{whole} of its power × {facing} {equals}{}", unit.title(), decimal(exposure))
    };
    let lines: String = Unit::ALL.into_iter().filter(|&unit| standing.army[unit] > 0).map(line).collect();
    format!("{} is up against {}{lines}", army_name(index), exact(standing.up_against))
}
