use egui::{Align, Label, Layout, Rect, RichText, Sense, TextStyle, Ui, UiBuilder, vec2};

use crate::app::theme::{bold, palette};
use crate::scenario::Table;

const ROW: f32 = 22.0;
const PADDING: f32 = 6.0;
/// Column widths come from this many rows, so that a long table costs a frame no more than a short one.
const MEASURED_ROWS: usize = 40;

/// More room than this between two columns would make a row hard to follow.
const WIDEST_GAP: f32 = 200.0;

/// A striped table without its title. Only the rows in view are drawn.
pub fn table(ui: &mut Ui, table: &Table) {
    let palette = palette(ui);
    let widths = column_widths(ui, table);
    let numeric: Vec<bool> = (0..widths.len()).map(|column| table.is_numeric(column)).collect();
    let height = ROW * (table.rows.len() + 1) as f32;
    let (area, _) =
        ui.allocate_exact_size(vec2(widths.iter().sum::<f32>().min(ui.available_width()), height), Sense::hover());
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(area));
    for line in 0..=table.rows.len() {
        let row = Rect::from_min_size(area.min + vec2(0.0, ROW * line as f32), vec2(area.width(), ROW));
        if !ui.is_rect_visible(row) {
            continue;
        }
        let cells: Vec<RichText> = match line.checked_sub(1) {
            None => table.columns.iter().map(|name| bold(name).size(12.0).color(palette.weak)).collect(),
            Some(index) => table.rows[index].iter().map(|value| RichText::new(value.to_string())).collect(),
        };
        if line % 2 == 1 {
            ui.painter().rect_filled(row, 4, ui.visuals().faint_bg_color);
        }
        let mut left = row.left();
        for ((text, width), &numeric) in cells.into_iter().zip(&widths).zip(&numeric) {
            let cell = Rect::from_x_y_ranges(left + PADDING..=left + width - PADDING, row.y_range());
            let layout =
                if numeric { Layout::right_to_left(Align::Center) } else { Layout::left_to_right(Align::Center) };
            ui.new_child(UiBuilder::new().max_rect(cell).layout(layout)).add(Label::new(text).truncate());
            left += width;
        }
    }
}

/// Spare room is shared out evenly. A shortage comes out of the widest columns.
fn column_widths(ui: &Ui, table: &Table) -> Vec<f32> {
    let font = TextStyle::Body.resolve(ui.style());
    let measure = |text: String| ui.painter().layout_no_wrap(text, font.clone(), egui::Color32::PLACEHOLDER).size().x;
    let natural = table.columns.iter().enumerate().map(|(column, name)| {
        let cells = table.rows.iter().take(MEASURED_ROWS).filter_map(|row| row.get(column));
        let widest = cells.map(|value| measure(value.to_string())).fold(measure(name.clone()), f32::max);
        // Rounding up keeps the columns still while the digits change.
        ((widest + 2.0 * PADDING) / 16.0).ceil() * 16.0
    });
    let mut widths: Vec<f32> = natural.collect();
    let mut order: Vec<usize> = (0..widths.len()).collect();
    order.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
    let mut room = ui.available_width();
    for (placed, &column) in order.iter().enumerate() {
        widths[column] = widths[column].min(room / (order.len() - placed) as f32);
        room -= widths[column];
    }
    widths.iter().map(|width| width + (room / order.len() as f32).min(WIDEST_GAP)).collect()
}
