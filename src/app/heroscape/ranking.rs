//! The whole roster against one side of the duel.

use egui::{Align2, FontId, Rect, Role, Sense, TextEdit, TextStyle, Ui, WidgetInfo, vec2};

use super::filling::Filling;
use super::roster;
use crate::app::theme::{bold_font, palette};
use crate::app::widgets;
use crate::games::Side;
use crate::games::heroscape::{Army, CardId, Duel, FirstTurn, Matchups, RankBy, Standing};
use crate::games::names::key;
use crate::scenario::plugins::heroscape::{caveats, matchups_table};
use crate::scenario::{Value, percent};

const ROW: f32 = 22.0;

pub struct Ranking {
    against: Side,
    by: RankBy,
    filter: String,
    filling: Filling<(Army, bool)>,
}

impl Default for Ranking {
    fn default() -> Self {
        Self { against: Side::Attacker, by: RankBy::default(), filter: String::new(), filling: Filling::default() }
    }
}

impl Ranking {
    /// Returns the duel of the row that was clicked.
    pub fn show(&mut self, ui: &mut Ui, duel: &Duel) -> Option<Duel> {
        ui.horizontal(|ui| {
            widgets::row_label(ui, "Against", 52.0);
            widgets::segmented(
                ui,
                &mut self.against,
                &[(Side::Attacker, "The attacker"), (Side::Defender, "The defender")],
            );
        });
        ui.horizontal(|ui| {
            widgets::row_label(ui, "Rank by", 52.0);
            widgets::segmented(
                ui,
                &mut self.by,
                &[(RankBy::Wins, "Win chance"), (RankBy::WinsForThePoints, "For the points")],
            );
            let filter = TextEdit::singleline(&mut self.filter).hint_text("Find a card").desired_width(240.0);
            ui.add(filter).accessible_name("Find a card in the ranking");
        });
        let (army, by) = (duel.army(self.against), self.by);
        let start = if duel.engaged { "engaged" } else { "apart" };
        let about = format!(
            "One fresh copy of each card against {} as set up, starting {start}, with initiative rolled.",
            army.title()
        );
        widgets::hint(ui, about + " Click a card to open its duel.");
        let make =
            |(army, engaged): &(Army, bool)| Matchups::against(&Vec::from_iter(CardId::all()), army.clone(), *engaged);
        let matchups =
            self.filling.show(ui, (army.clone(), duel.engaged), make, move |it| matchups_table(it, by, false));

        let wanted = key(&self.filter);
        let found =
            |(standing, _): &(Standing, usize)| wanted.is_empty() || key(standing.army.name()).contains(&wanted);
        let standings: Vec<_> = matchups.ranking(by).into_iter().zip(1..).filter(found).collect();
        if standings.is_empty() && !wanted.is_empty() {
            widgets::hint(ui, "No card matches. Try fewer letters.");
            return None;
        }
        let challenger = self.against.other();
        // Room for the rows still to come keeps the scroll position through an edit.
        let pending = if wanted.is_empty() { matchups.rows().len() - standings.len() } else { 0 };
        let clicked = list(ui, &standings, challenger);
        ui.add_space(ROW * pending as f32);
        let mut chosen = duel.clone();
        *chosen.army_mut(challenger) = clicked?.clone();
        Some(Duel { first_turn: FirstTurn::Initiative, ..chosen })
    }

    pub fn suspend(&mut self) {
        self.filling.suspend();
    }
}

/// Draws the rows in view, and returns the army of the one that was clicked.
fn list<'a>(ui: &mut Ui, standings: &[(Standing<'a>, usize)], challenger: Side) -> Option<&'a Army> {
    let palette = palette(ui);
    let (area, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW * (standings.len() + 1) as f32), Sense::hover());
    let line = |index: usize| Rect::from_min_size(area.min + vec2(0.0, ROW * index as f32), vec2(area.width(), ROW));
    let titles = ["#", "Card", "Wins", "Points", "Per 100"].map(String::from);
    cells(ui, line(0), titles, &bold_font(12.0), palette.weak);

    let mut clicked = None;
    for (index, (standing, rank)) in standings.iter().enumerate() {
        let row = line(index + 1);
        // The rows just out of view are there for the keyboard to move on to.
        if !ui.is_rect_visible(row.expand(2.0 * ROW)) {
            continue;
        }
        let (army, wins) = (standing.army, percent(standing.wins));
        let response = ui.interact(row, ui.auto_id_with(standing.row), Sense::click());
        response
            .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{rank}. {} wins {wins}", army.name())));
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(row, 4, palette.control);
        }
        let bar = Rect::from_min_size(row.min, vec2(row.width() * standing.wins as f32, ROW)).shrink2(vec2(0.0, 1.0));
        ui.painter().rect_filled(bar, 4, palette.side(challenger).gamma_multiply(0.2));
        let texts = [
            rank.to_string(),
            roster::marked_name(army.card()),
            if standing.exact { wins } else { format!("≈ {:.0} %", standing.wins * 100.0) },
            army.points().to_string(),
            Value::from(standing.wins_per_100_points()).to_string(),
        ];
        cells(ui, row, texts, &TextStyle::Body.resolve(ui.style()), palette.text);
        let response = response.on_hover_ui_at_pointer(|ui| {
            let [wins, draw, losses] = [standing.wins, standing.draw, standing.losses].map(percent);
            let lines = [format!("{}: wins {wins}, draw {draw}, loses {losses}", army.name())];
            ui.label([&lines[..], &caveats(standing)].concat().join("\n"));
        });
        clicked = clicked.or(response.clicked().then_some(army));
    }
    clicked
}

/// The name takes whatever room the figures leave.
fn cells(ui: &Ui, row: Rect, texts: [String; 5], font: &FontId, colour: egui::Color32) {
    let mut widths = [38.0, 0.0, 72.0, 56.0, 64.0];
    widths[1] = row.width() - widths.iter().sum::<f32>();
    let mut left = row.left();
    for (column, (text, width)) in texts.into_iter().zip(widths).enumerate() {
        let cell = Rect::from_x_y_ranges(left..=left + width, row.y_range()).shrink2(vec2(5.0, 0.0));
        let mut job = egui::text::LayoutJob::simple_singleline(text, font.clone(), colour);
        job.wrap = egui::text::TextWrapping::truncate_at_width(cell.width());
        let galley = ui.painter().layout_job(job);
        let align = if column == 1 { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
        ui.painter().galley(align.align_size_within_rect(galley.size(), cell).min, galley, colour);
        left += width;
    }
}
