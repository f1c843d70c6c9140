//! Where each tile lies.

use egui::{Align2, Button, FontId, Rect, StrokeKind, Ui, vec2};

use super::pieces;
use crate::app::theme::{bold_font, palette};
use crate::app::widgets;
use crate::games::heckmeck::{Place, Position, Tile};
use crate::scenario::Tone;

const IN_A_ROW: usize = 8;

pub struct TileEditor {
    /// Where a click sends a tile.
    brush: Place,
}

impl Default for TileEditor {
    fn default() -> Self {
        Self { brush: Place::Away }
    }
}

impl TileEditor {
    pub fn show(&mut self, ui: &mut Ui, position: &mut Position) {
        widgets::section(ui, "Tiles: click one to mark it, and again to put it back");
        ui.horizontal(|ui| {
            let brushes = [(Place::Away, "Gone"), (Place::Opponent, "Opponent's top"), (Place::Own, "My top")];
            widgets::segmented(ui, &mut self.brush, &brushes);
            let any_moved = position.tiles_at(Place::Grill).count() < Tile::all().count();
            if ui.add_enabled(any_moved, Button::new("Reset tiles")).clicked() {
                Tile::all().for_each(|tile| position.put(tile, Place::Grill));
            }
        });
        let tiles: Vec<_> = Tile::all().collect();
        for row in tiles.chunks(IN_A_ROW) {
            ui.horizontal(|ui| {
                for &tile in row {
                    let place = position.place_of(tile);
                    if tile_button(ui, tile, place) {
                        position.put(tile, if place == self.brush { Place::Grill } else { self.brush });
                    }
                }
            });
        }
    }
}

fn tile_button(ui: &mut Ui, tile: Tile, place: Place) -> bool {
    let palette = palette(ui);
    let (whereabouts, band) = match place {
        Place::Grill => ("on the grill", None),
        Place::Opponent => ("an opponent's top tile", Some(("steal", palette.tone(Tone::Nth(1))))),
        Place::Own => ("your top tile", Some(("mine", palette.tone(Tone::Nth(0))))),
        Place::Away => ("covered or face down", None),
    };
    let name = format!("Tile {tile}: {whereabouts}");
    let response = pieces::button(ui, vec2(38.0, 54.0), &name);
    let (rect, painter) = (response.rect, ui.painter());
    let number = |colour| {
        painter.text(rect.center_top() + vec2(0.0, 13.0), Align2::CENTER_CENTER, tile, bold_font(15.0), colour)
    };
    if place == Place::Away {
        painter.rect(rect, 7, ui.visuals().faint_bg_color, (1.0, palette.line), StrokeKind::Inside);
        number(palette.weak);
    } else {
        pieces::blank(painter, rect);
        number(pieces::INK);
        for index in 0..tile.worms() {
            let alone = index + 1 == tile.worms() && index % 2 == 0;
            let x = if alone { 0.0 } else { f32::from(index % 2) * 15.0 - 7.5 };
            pieces::worm(painter, rect.center_top() + vec2(x, 28.0 + f32::from(index / 2) * 8.0), 10.0);
        }
    }
    if let Some((word, colour)) = band {
        let strip = Rect::from_min_max(rect.left_bottom() - vec2(0.0, 14.0), rect.max);
        ui.painter_at(strip).rect_filled(rect, 7, colour);
        painter.rect_stroke(rect, 7, (2.0, colour), StrokeKind::Inside);
        painter.text(strip.center(), Align2::CENTER_CENTER, word, FontId::proportional(11.0), palette.page);
    }
    response.on_hover_text(name).clicked()
}
