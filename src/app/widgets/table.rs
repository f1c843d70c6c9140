use egui::{Align, Label, Layout, Rect, RichText, Sense, TextStyle, Ui, UiBuilder, vec2};

use crate::app::theme::{bold, palette};
use crate::scenario::{Table, Value};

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
    let extra = wrapped_heights(ui, table, &widths, &numeric);
    let height = ROW * (table.rows.len() + 1) as f32 + extra.iter().sum::<f32>();
    let (area, _) =
        ui.allocate_exact_size(vec2(widths.iter().sum::<f32>().min(ui.available_width()), height), Sense::hover());
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(area));
    let mut top = area.min;
    for line in 0..=table.rows.len() {
        let more = line.checked_sub(1).and_then(|index| extra.get(index)).copied().unwrap_or(0.0);
        let row = Rect::from_min_size(top, vec2(area.width(), ROW + more));
        top.y = row.bottom();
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
            let label = if more > 0.0 && !numeric { Label::new(text).wrap() } else { Label::new(text).truncate() };
            ui.new_child(UiBuilder::new().max_rect(cell).layout(layout)).add(label);
            left += width;
        }
    }
}

/// For each row of a short table, the height that it needs past one line to show its words whole.
fn wrapped_heights(ui: &Ui, table: &Table, widths: &[f32], numeric: &[bool]) -> Vec<f32> {
    let font = TextStyle::Body.resolve(ui.style());
    let line = ui.text_style_height(&TextStyle::Body);
    let rows = if table.rows.len() <= MEASURED_ROWS { &table.rows[..] } else { &[] };
    let extra = |row: &Vec<Value>| {
        let worded = row.iter().zip(widths).zip(numeric).filter(|(_, numeric)| !**numeric);
        let lines = worded.map(|((value, width), _)| {
            ui.painter()
                .layout(value.to_string(), font.clone(), egui::Color32::PLACEHOLDER, width - 2.0 * PADDING)
                .rows
                .len()
        });
        line * lines.max().unwrap_or(1).saturating_sub(1) as f32
    };
    rows.iter().map(extra).collect()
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
