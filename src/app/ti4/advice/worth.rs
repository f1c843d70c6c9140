//! What one more unit, upgrade or card is worth, as a ranked list.

use egui::{Align, Label, Rect, RichText, Ui, vec2};

use super::super::{expansions, row_in, strip};
use super::{tip, working};
use crate::app::theme::{bold, palette};
use crate::app::widgets;
use crate::games::ti4::advice::{Advice, Extra, Part, TECHNOLOGY_COST, Worth};
use crate::games::ti4::{Battle, Category, Goal};
use crate::scenario::plugins::ti4::advice::{tables, words};

#[derive(Default)]
pub struct Ranking {
    filter: Filter,
    per_resource: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Filter {
    #[default]
    All,
    Units,
    Technology,
    Cards,
    Others,
    Threats,
}

const FILTERS: [(Filter, &str); 6] = [
    (Filter::All, "All"),
    (Filter::Units, "Units"),
    (Filter::Technology, "Tech"),
    (Filter::Cards, "Actions"),
    (Filter::Others, "Other"),
    (Filter::Threats, "Opponent's hand"),
];

impl Filter {
    fn keeps(self, extra: Extra) -> bool {
        let own = match extra {
            Extra::Unit(_) => Self::Units,
            Extra::Upgrade(_) => Self::Technology,
            Extra::Effect(effect) if effect.category.is_technology() => Self::Technology,
            Extra::Effect(effect) if effect.category == Category::ActionCard => Self::Cards,
            Extra::Effect(_) => Self::Others,
        };
        matches!(self, Self::All | Self::Threats) || self == own
    }
}

const ROW: f32 = 26.0;
/// The widths of the gain, the gain for each resource, and the button.
const COLUMNS: [f32; 3] = [56.0, 84.0, 64.0];

impl Ranking {
    pub fn show(&mut self, ui: &mut Ui, advice: &Advice) -> Option<Battle> {
        widgets::segmented(ui, &mut self.filter, &FILTERS);
        let threats = self.filter == Filter::Threats;
        let ranked = match if threats { &advice.threats } else { &advice.worth } {
            Part::Pending => return working(ui),
            Part::Absent => {
                widgets::note(ui, words::NEEDS_EXACT_ODDS);
                return None;
            }
            Part::Ready(ranked) => ranked,
        };
        let wanted = |worth: &&Worth| self.filter.keeps(worth.extra) && expansions::is_on(ui.ctx(), worth.extra.set());
        let mut rows: Vec<&Worth> = ranked.iter().filter(wanted).collect();
        if rows.is_empty() {
            widgets::empty_state(ui, "Nothing to rank", "Nothing of this sort would change the battle.");
            return None;
        }
        let priced = !threats && rows.iter().any(|worth| worth.cost.is_some());
        let by_price = priced && self.per_resource;
        let size = |worth: &Worth| if by_price { worth.gain_per_resource() } else { Some(worth.gain) };
        if by_price {
            rows.sort_by(|a, b| size(b).unwrap_or(f64::MIN).total_cmp(&size(a).unwrap_or(f64::MIN)));
        }
        let goal = advice.question.goal;
        self.header(ui, goal, priced);
        let longest = rows.iter().filter_map(|worth| size(worth)).fold(0.0, |longest: f64, it| longest.max(it.abs()));
        let mut applied = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for worth in &rows {
                applied = row(ui, goal, worth, size(worth).unwrap_or(0.0) / longest, priced).or(applied.take());
            }
        });
        if !threats {
            let left_out = "Left out: whatever does not help, is not in the box, or would have no ride.";
            widgets::hint(ui, format!("A technology counts as {}. {left_out}", words::resources(TECHNOLOGY_COST)));
        }
        widgets::export_csv_button(ui, || tables::worth("What is it worth", goal, rows.iter().copied()));
        applied
    }

    fn header(&mut self, ui: &mut Ui, goal: Goal, priced: bool) {
        let [name, gain, each, _] = cells(strip(ui, 22.0));
        let heading = |text: &str| bold(text).size(12.0);
        let unit = if goal.is_chance() { "Change in points" } else { "Change in resources" };
        row_in(ui, name, Align::Min, "unit").label(heading(unit).color(palette(ui).weak));
        if priced {
            for (cell, per_resource, text) in [(gain, false, "In all"), (each, true, "Per resource")] {
                let mut ui = row_in(ui, cell, Align::Max, text);
                ui.spacing_mut().button_padding.x = 3.0;
                ui.selectable_value(&mut self.per_resource, per_resource, heading(text)).on_hover_text("Rank by this");
            }
        }
    }
}

fn cells(row: Rect) -> [Rect; 4] {
    let mut right = row.right();
    let [button, each, gain] = [2, 1, 0].map(|column| {
        right -= COLUMNS[column];
        Rect::from_x_y_ranges(right..=right + COLUMNS[column], row.y_range())
    });
    [row.with_max_x(right).shrink2(vec2(6.0, 0.0)), gain, each, button]
}

/// `share` is the length of its bar, from -1 to 1.
fn row(ui: &mut Ui, goal: Goal, worth: &Worth, share: f64, priced: bool) -> Option<Battle> {
    let rect = strip(ui, ROW);
    // A row just out of view is drawn too, for the Tab key to move on to.
    if !ui.is_rect_visible(rect.expand(ROW)) {
        return None;
    }
    let [name, gain, each, button] = cells(rect);
    let label = worth.extra.to_string();
    let colour = tip::colour(ui, &words::gain(goal, worth.gain));
    let bar = rect.with_max_x(rect.left() + (name.right() - rect.left()) * share.abs() as f32).shrink2(vec2(0.0, 2.0));
    ui.painter().rect_filled(bar, 4, palette(ui).tint(colour));
    let about = |ui: &mut Ui| {
        let text = if let Extra::Effect(effect) = worth.extra { format!("\n{}", effect.text) } else { String::new() };
        let (sort, value) = (words::sort(worth.extra), words::scored(goal, worth.score));
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.label(format!("{label} ({}){text}\n{} with it: {value}", sort.to_lowercase(), words::measure(goal)));
    };
    let name_label = Label::new(&label).truncate().show_tooltip_when_elided(false);
    row_in(ui, name, Align::Min, (&label, 0)).add(name_label).on_hover_ui(about);
    let figure = |change: f64| {
        let text = words::gain(goal, change).to_string();
        format!(
            "{}{}",
            if worth.score.method.is_exact() { "" } else { "≈" },
            text.split(' ').next().unwrap_or_default()
        )
    };
    row_in(ui, if priced { gain } else { each }, Align::Max, (&label, 1)).label(bold(figure(worth.gain)).color(colour));
    if let Some(change) = worth.gain_per_resource().filter(|_| priced) {
        row_in(ui, each, Align::Max, (&label, 2)).label(RichText::new(figure(change)));
    }
    tip::apply(&mut row_in(ui, button, Align::Max, (&label, 3)), &label, &worth.applied)
}
