use egui::epaint::TextShape;
use egui::{
    Align2, Color32, ColorImage, EventFilter, FontId, Id, Key, Mesh, PointerButton, Pos2, Rect, Response, Role, Sense,
    StrokeKind, TextureHandle, TextureOptions, Ui, WidgetInfo, pos2, vec2,
};

use super::offer_png;
use crate::app::theme::palette;
use crate::games::Side;

/// A grid of coloured cells with named rows and columns. Row 0 is at the top.
pub struct HeatMap<'a> {
    name: &'a str,
    columns: &'a [String],
    rows: &'a [String],
    axes: Option<(&'a str, &'a str)>,
    marked: Option<(usize, usize)>,
    tallest: f32,
    revision: Option<Id>,
}

const WIDEST_CELL: f32 = 116.0;
const LINE: f32 = 14.0;
const LONGEST_NAME: f32 = 130.0;

impl<'a> HeatMap<'a> {
    /// `name` is for screen readers and the exported picture.
    pub fn new(name: &'a str, columns: &'a [String], rows: &'a [String]) -> Self {
        Self { name, columns, rows, axes: None, marked: None, tallest: f32::INFINITY, revision: None }
    }

    /// What the columns and the rows count.
    pub fn axes(self, columns: &'a str, rows: &'a str) -> Self {
        Self { axes: Some((columns, rows)), ..self }
    }

    /// Flattens the cells so that the grid is no taller than this.
    pub fn tallest(self, tallest: f32) -> Self {
        Self { tallest, ..self }
    }

    /// Changes whenever a colour does. With it, a map of very small cells is kept as an image between frames.
    pub fn revision(self, revision: Id) -> Self {
        Self { revision: Some(revision), ..self }
    }

    /// Outlines the cell at (column, row).
    pub fn mark(self, cell: Option<(usize, usize)>) -> Self {
        Self { marked: cell, ..self }
    }

    /// The colour for the attacker's chance: the defender's colour at 0, neutral at a half, the attacker's at 1.
    pub fn chance_colour(ui: &Ui) -> impl Fn(f64) -> Color32 + use<> {
        let palette = palette(ui);
        move |chance| {
            let side = if chance >= 0.5 { Side::Attacker } else { Side::Defender };
            palette.control.lerp_to_gamma(palette.side(side), (2.0 * chance - 1.0).abs() as f32)
        }
    }

    /// Each closure takes (column, row). `colour` is `None` for a cell not yet known, `text` is asked for only if the
    /// cells have room for it, and `hover` gives the tooltip. Returns the cell that was clicked, or chosen by the keys.
    pub fn show(
        self,
        ui: &mut Ui,
        colour: impl Fn(usize, usize) -> Option<Color32>,
        text: impl Fn(usize, usize) -> String,
        hover: impl Fn(usize, usize) -> String,
    ) -> Option<(usize, usize)> {
        if self.columns.is_empty() || self.rows.is_empty() {
            return None;
        }
        let palette = palette(ui);
        let font = FontId::proportional(11.0);
        let widest = |names: &[String]| {
            let longest = names.iter().max_by_key(|name| name.len()).cloned().unwrap_or_default();
            (ui.painter().layout_no_wrap(longest, font.clone(), palette.weak).size().x + 8.0).min(LONGEST_NAME)
        };
        let titles = if self.axes.is_some() { LINE + 2.0 } else { 0.0 };
        let left = widest(self.rows) + titles;
        let width = ((ui.available_width() - left) / self.columns.len() as f32).min(WIDEST_CELL);
        let tallest_cell = (ui.ctx().content_rect().height() / 26.0).clamp(24.0, 52.0);
        let cell = vec2(width, width.min(tallest_cell).min(self.tallest / self.rows.len() as f32));
        let name_width = widest(self.columns);
        let upright = name_width <= width.max(36.0);
        let top = titles + if upright { LINE + 2.0 } else { name_width };
        let size = cell * vec2(self.columns.len() as f32, self.rows.len() as f32);
        let (area, response) = ui.allocate_exact_size(size + vec2(left, top), Sense::click());
        let grid = Rect::from_min_size(area.min + vec2(left, top), size);
        let place =
            |column: usize, row: usize| Rect::from_min_size(grid.min + cell * vec2(column as f32, row as f32), cell);

        let painter = ui.painter();
        match self.revision.filter(|_| cell.y < 10.0) {
            Some(revision) => self.paint_as_image(ui, grid, revision, colour),
            None => self.paint_cells(ui, place, colour, text),
        }

        let name = |name: &str| {
            let mut job = egui::text::LayoutJob::simple_singleline(name.to_owned(), font.clone(), palette.weak);
            job.wrap = egui::text::TextWrapping::truncate_at_width(LONGEST_NAME - 6.0);
            painter.layout_job(job)
        };
        let turned = |galley: std::sync::Arc<egui::Galley>, foot: Pos2| {
            let start = foot - vec2(galley.size().y / 2.0, 0.0);
            painter.add(TextShape::new(start, galley, palette.weak).with_angle(-std::f32::consts::FRAC_PI_2));
        };
        for (row, text) in self.rows.iter().enumerate().step_by((LINE / cell.y).ceil() as usize) {
            let galley = name(text);
            painter.galley(
                place(0, row).left_center() - galley.size() * vec2(1.0, 0.5) - vec2(5.0, 0.0),
                galley,
                palette.weak,
            );
        }
        let column_room = if upright { name_width } else { LINE };
        for (column, text) in self.columns.iter().enumerate().step_by((column_room / cell.x).ceil() as usize) {
            let (galley, foot) = (name(text), place(column, 0).center_top() - vec2(0.0, 3.0));
            if upright {
                painter.galley(foot - galley.size() * vec2(0.5, 1.0), galley, palette.weak);
            } else {
                turned(galley, foot);
            }
        }
        if let Some((columns, rows)) = self.axes {
            painter.text(pos2(grid.center().x, area.top()), Align2::CENTER_TOP, columns, font.clone(), palette.text);
            let galley = painter.layout_no_wrap(rows.to_owned(), font.clone(), palette.text);
            let foot = pos2(area.left() + LINE / 2.0, grid.center().y + galley.size().x / 2.0);
            turned(galley, foot);
        }

        let pointed =
            response.hover_pos().or(response.interact_pointer_pos()).filter(|&at| grid.contains(at)).map(|at| {
                let index = (at - grid.min) / cell;
                ((index.x as usize).min(self.columns.len() - 1), (index.y as usize).min(self.rows.len() - 1))
            });
        let keyed = self.cell_by_keys(ui, &response);
        for (column, row) in self.marked.into_iter().chain(pointed) {
            painter.rect_stroke(place(column, row), 2, (2.0, palette.text), StrokeKind::Middle);
        }
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, self.name));
        offer_png(ui, &response, self.name, area);
        if let Some((column, row)) = keyed.filter(|_| !response.clicked_by(PointerButton::Primary)) {
            let (cursor, words) = (place(column, row), hover(column, row));
            painter.rect_stroke(cursor, 2, (3.0, palette.accent), StrokeKind::Outside);
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(words.clone()));
            egui::Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), response.id, cursor).show(|ui| {
                ui.set_max_width(ui.spacing().tooltip_width);
                ui.label(words);
            });
            if response.gained_focus() || ui.input(|input| !input.keys_down.is_empty()) {
                ui.scroll_to_rect(cursor, None);
            }
            return response.clicked().then_some((column, row));
        }
        let (column, row) = pointed?;
        response.on_hover_text_at_pointer(hover(column, row)).clicked().then_some((column, row))
    }

    fn paint_cells(
        &self,
        ui: &Ui,
        place: impl Fn(usize, usize) -> Rect,
        colour: impl Fn(usize, usize) -> Option<Color32>,
        text: impl Fn(usize, usize) -> String,
    ) {
        let cell = place(0, 0).size();
        let gap = if cell.y >= 10.0 { 0.5 } else { 0.0 };
        let (mut mesh, behind_the_text) = (Mesh::default(), ui.painter().add(egui::Shape::Noop));
        for row in (0..self.rows.len()).filter(|&row| ui.is_rect_visible(place(0, row))) {
            for column in 0..self.columns.len() {
                let (rect, fill) = (place(column, row), colour(column, row));
                mesh.add_colored_rect(rect.shrink(gap), fill.unwrap_or(ui.visuals().faint_bg_color));
                if let Some(fill) = fill.filter(|_| cell.x >= 22.0 && cell.y >= LINE) {
                    let ink = if fill.intensity() > 0.55 { Color32::BLACK } else { Color32::WHITE };
                    let font = FontId::proportional(11.0);
                    ui.painter_at(rect).text(rect.center(), Align2::CENTER_CENTER, text(column, row), font, ink);
                }
            }
        }
        ui.painter().set(behind_the_text, mesh);
    }

    /// One pixel a cell.
    fn paint_as_image(&self, ui: &Ui, grid: Rect, revision: Id, colour: impl Fn(usize, usize) -> Option<Color32>) {
        let (id, revision) = (Id::unique(("heat map", self.name)), revision.with(ui.visuals().dark_mode));
        let kept = ui.data(|data| data.get_temp::<(Id, TextureHandle)>(id)).filter(|(its, _)| *its == revision);
        let (_, texture) = kept.unwrap_or_else(|| {
            let (width, height, unknown) = (self.columns.len(), self.rows.len(), ui.visuals().faint_bg_color);
            let cells = (0..height).flat_map(|row| (0..width).map(move |column| (column, row)));
            let pixels = cells.map(|(column, row)| colour(column, row).unwrap_or(unknown)).collect();
            let image = ColorImage::new([width, height], pixels);
            (revision, ui.ctx().load_texture(self.name, image, TextureOptions::NEAREST))
        });
        ui.painter().image(texture.id(), grid, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        ui.data_mut(|data| data.insert_temp(id, (revision, texture)));
    }

    /// While the map has the focus, the cell that the arrow keys have reached from the marked one.
    fn cell_by_keys(&self, ui: &Ui, response: &Response) -> Option<(usize, usize)> {
        if !response.has_focus() {
            return None;
        }
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let kept = ui.data(|data| data.get_temp(response.id)).filter(|_| !response.gained_focus());
        let (column, row) = kept.or(self.marked).unwrap_or_default();
        let moved = |index: usize, back, on, names: &[String]| {
            let [back, on] = [back, on].map(|key| ui.input(|input| input.num_presses(key)));
            (index + on).saturating_sub(back).min(names.len() - 1)
        };
        let cell = (
            moved(column, Key::ArrowLeft, Key::ArrowRight, self.columns),
            moved(row, Key::ArrowUp, Key::ArrowDown, self.rows),
        );
        ui.data_mut(|data| data.insert_temp(response.id, cell));
        Some(cell)
    }
}
