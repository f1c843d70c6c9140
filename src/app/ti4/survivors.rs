//! What each side has left.

use egui::{Align, Align2, FontId, Rect, RichText, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::silhouette::Silhouette;
use super::{row_in, sequel, strip, survivor_plot};
use crate::app::requests;
use crate::app::theme::{bold, palette};
use crate::app::widgets;
use crate::games::Side;
use crate::games::ti4::{Battle, Kind, Odds, Outcome, Remnant, Sequel, Survivors};
use crate::scenario::plugins::ti4::{OUTCOMES, shown, tables};
use crate::scenario::{Tone, percent};

const ROW: f32 = 26.0;

pub struct SurvivorsTab {
    side: Side,
    sequel: Sequel,
    lists_all: bool,
}

impl Default for SurvivorsTab {
    fn default() -> Self {
        Self { side: Side::Attacker, sequel: Sequel::default(), lists_all: false }
    }
}

impl SurvivorsTab {
    pub fn show(&mut self, ui: &mut Ui, battle: &Battle, odds: &Odds) -> Option<Battle> {
        let plotted = survivor_plot::show(ui, odds);
        ui.add_space(4.0);
        let listed = self.list(ui, battle, odds);
        if let Some(side) = plotted {
            self.side = side;
        }
        listed
    }

    fn list(&mut self, ui: &mut Ui, battle: &Battle, odds: &Odds) -> Option<Battle> {
        self.controls(ui, battle);
        let remnants = &odds.sides[self.side].remnants;
        // As many as fit the window, with room for the buttons under them.
        let few = (((ui.ctx().content_rect().height() - 540.0) / ROW) as usize).clamp(6, 20);
        let (listed, rest) = tables::likeliest(remnants, if self.lists_all { usize::MAX } else { few });
        in_a_sentence(ui, odds, self.side);
        // The whole list can be thousands of rows long, so its buttons go above it.
        let lists_all = self.lists_all;
        if lists_all {
            self.buttons(ui, odds, rest);
        }
        let header = strip(ui, 14.0);
        let (left, chance, or_better, _) = columns(header);
        for (text, cell, start) in
            [("Left alive", left, Align::Min), ("Chance", chance, Align::Max), ("Or better", or_better, Align::Max)]
        {
            let anchor = Align2([start, Align::Center]);
            ui.painter().text(anchor.pos_in_rect(&cell), anchor, text, FontId::proportional(11.0), palette(ui).weak);
        }
        let area = strip(ui, ROW * listed.len() as f32);
        let likeliest = listed.iter().map(|remnant| remnant.chance).fold(f64::MIN_POSITIVE, f64::max);
        let mut next = None;
        // A row just out of view is drawn too, for the Tab key to move on to.
        let unseen = ((ui.clip_rect().top() - area.top()) / ROW - 1.0) as usize;
        for (place, remnant) in
            listed.iter().enumerate().skip(unseen).take((ui.clip_rect().height() / ROW) as usize + 4)
        {
            let line = Rect::from_min_size(area.min + vec2(0.0, ROW * place as f32), vec2(area.width(), ROW - 2.0));
            self.row(ui, line, odds, remnant, (place, remnant.chance / likeliest));
            if self.sequel.follows(battle, remnant) {
                let ui = &mut row_in(ui, line, Align::Max, ("continue", place));
                next = sequel::button(ui, battle, odds, (self.side, remnant), self.sequel).or(next);
            }
        }
        if !lists_all {
            self.buttons(ui, odds, rest);
        }
        next
    }

    /// `rest` is the chance of the results that are not listed.
    fn buttons(&mut self, ui: &mut Ui, odds: &Odds, rest: f64) {
        ui.horizontal(|ui| {
            if self.lists_all {
                self.lists_all = !ui.button("Show the likeliest").clicked();
            } else if rest > 0.0 {
                self.lists_all = ui.button(format!("Show all {}", odds.sides[self.side].remnants.len())).clicked();
            }
            if ui.button("Export CSV…").clicked() {
                let (odds, side) = (odds.clone(), self.side);
                let name = format!("{}'s survivors", side.title());
                requests::export_large_csv(ui.ctx(), &name, move || tables::survivors(&odds, side, usize::MAX));
            }
            if rest > 0.0 {
                ui.weak(RichText::new(format!("The rest come to {}.", percent(rest))).size(12.0));
            }
        });
    }

    fn controls(&mut self, ui: &mut Ui, battle: &Battle) {
        let line = strip(ui, 24.0);
        let sides = [(Side::Attacker, "Attacker's"), (Side::Defender, "Defender's")];
        widgets::segmented(&mut row_in(ui, line, Align::Min, "side"), &mut self.side, &sides);
        sequel::menu(&mut row_in(ui, line, Align::Max, "sequel"), battle, &mut self.sequel);
    }

    /// `share` is the length of the bar under the row.
    fn row(&self, ui: &mut Ui, line: Rect, odds: &Odds, remnant: &Remnant, (place, share): (usize, f64)) {
        let palette = palette(ui);
        let (left, chance, or_better, _) = columns(line);
        let bar = line.with_max_x(line.left() + (left.right() - line.left()) * share as f32);
        ui.painter().rect_filled(line, 4, ui.visuals().faint_bg_color);
        ui.painter().rect_filled(bar.with_min_y(bar.bottom() - 2.0), 1, palette.tone(tone(remnant.outcome)));
        let [own, summed] = shown::remnant(odds, self.side, remnant).map(percent);
        let ending = match remnant.outcome {
            won if won == Outcome::win(self.side) => "",
            lost if lost == Outcome::win(self.side.other()) => "Lost",
            left if left == Outcome::retreat(self.side) => "Retreat",
            left if left == Outcome::retreat(self.side.other()) => "They flee",
            other => other.name(),
        };
        let font = FontId::proportional(12.0);
        let word = ui.painter().text(left.left_center(), Align2::LEFT_CENTER, ending, font, palette.weak);
        let indent = if ending.is_empty() { 0.0 } else { 8.0 };
        picture(ui, left.with_min_x(word.right() + indent), self.side, &remnant.survivors);
        let words = format!(
            "{} with {} left\nChance: {own}\nThis or better: {summed}",
            outcome_for(self.side, remnant),
            remnant.survivors
        );
        let response = ui.interact(left, ui.scope_id().with(("left", place)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
        response.on_hover_text_at_pointer(words);
        row_in(ui, chance, Align::Max, ("chance", place)).label(RichText::new(own).size(12.0));
        row_in(ui, or_better, Align::Max, ("or better", place)).label(bold(summed).size(12.0));
    }
}

/// "The attacker wins".
fn outcome_for(side: Side, remnant: &Remnant) -> String {
    let verb = match remnant.outcome {
        Outcome::Draw => "draws",
        Outcome::Stalemate => "is in a stalemate",
        won if won == Outcome::win(side) => "wins",
        left if left == Outcome::retreat(side) => "retreats",
        left if left == Outcome::retreat(side.other()) => "sees the opponent off",
        _ => "loses",
    };
    format!("The {side} {verb}")
}

/// The middle one of the side's wins. It keeps two lines, so that the list under it stays put.
fn in_a_sentence(ui: &mut Ui, odds: &Odds, side: Side) {
    let half = odds.outcomes[Outcome::win(side)] / 2.0;
    let middle = odds.sides[side].remnants.iter().find(|it| it.outcome == Outcome::win(side) && it.or_better >= half);
    let text = middle.map_or_else(
        || format!("No win was found for the {side}."),
        |middle| format!("A typical win leaves {}.", unbroken(&middle.survivors)),
    );
    let room = strip(ui, 30.0);
    let mut job = egui::text::LayoutJob::simple(text, FontId::proportional(12.0), palette(ui).text, room.width());
    job.wrap.max_rows = 2;
    let galley = ui.painter().layout_job(job);
    row_in(ui, room, Align::Min, "sentence").label(galley);
}

/// In words, with lines broken only between kinds.
fn unbroken(survivors: &Survivors) -> String {
    survivors.to_string().replace(' ', "\u{A0}").replace(",\u{A0}", ", ")
}

/// Each kind as its number and its silhouette, with the damaged ones apart.
fn picture(ui: &Ui, room: Rect, side: Side, survivors: &Survivors) {
    let palette = palette(ui);
    let groups = survivors.units.iter().flat_map(|(kind, count)| {
        [(kind, count - survivors.damaged[kind], false), (kind, survivors.damaged[kind], true)]
    });
    let mut groups = groups.filter(|&(_, count, _)| count > 0).peekable();
    let mut x = room.left();
    while let Some((kind, count, is_damaged)) = groups.next() {
        let text = |text: String| {
            let font = FontId::proportional(12.0);
            ui.painter().text(pos2(x, room.center().y), Align2::LEFT_CENTER, text, font, palette.text)
        };
        if room.right() - x < if groups.peek().is_some() { 42.0 } else { 24.0 } {
            text("…".to_owned());
            return;
        }
        let radius = if matches!(kind, Kind::Fighter | Kind::Infantry) { 4.0 } else { 7.5 };
        let centre = text(count.to_string()).right_center() + vec2(radius + 2.0, 0.0);
        Silhouette { kind, side, is_damaged }.paint(ui.painter(), centre, 15.0, palette.side(side));
        x = centre.x + radius + 8.0;
    }
}

fn tone(outcome: Outcome) -> Tone {
    OUTCOMES.into_iter().find(|&(other, _)| other == outcome).map_or(Tone::Draw, |(_, tone)| tone)
}

/// The survivors, their chance, the chance of that or better, and the button.
fn columns(line: Rect) -> (Rect, Rect, Rect, Rect) {
    let (rest, button) = line.split_left_right_at_x(line.right() - 68.0);
    let (rest, or_better) = rest.split_left_right_at_x(rest.right() - 60.0);
    let (left, chance) = rest.split_left_right_at_x(rest.right() - 52.0);
    (left.with_min_x(left.left() + 6.0), chance, or_better, button)
}
