use egui::{
    Button, Color32, Key, Modifiers, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, TextEdit, TextStyle,
    Ui, vec2,
};

use super::hint;
use crate::games::names::key;

/// A row of a [`picker`].
pub struct Choice<T> {
    value: T,
    label: String,
    detail: String,
    tooltip: String,
    keywords: String,
}

impl<T> Choice<T> {
    pub fn new(value: T, label: impl Into<String>) -> Self {
        Self { value, label: label.into(), detail: String::new(), tooltip: String::new(), keywords: String::new() }
    }

    /// Quiet text at the right of the row, which the search also covers.
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn tooltip(self, tooltip: impl Into<String>) -> Self {
        Self { tooltip: tooltip.into(), ..self }
    }

    /// More text for the search to cover, which is not shown.
    pub fn keywords(self, keywords: impl Into<String>) -> Self {
        Self { keywords: keywords.into(), ..self }
    }

    fn show(&self, ui: &mut Ui, size: egui::Vec2, is_marked: bool) -> Response {
        let detail = RichText::new(&self.detail).small().weak();
        let row = Button::selectable(is_marked, self.label.as_str()).right_text(detail).truncate().min_size(size);
        let response = ui.add_sized(size, row).accessible_name(&self.label);
        if self.tooltip.is_empty() { response } else { response.on_hover_text(&self.tooltip) }
    }

    /// Lower is a better match for the search; `None` is no match.
    fn rank(&self, wanted: &str) -> Option<usize> {
        let label = key(&self.label);
        let starts_a_word = || self.label.split([' ', '-']).any(|word| key(word).starts_with(wanted));
        let tests =
            [label.starts_with(wanted), starts_a_word(), label.contains(wanted), key(&self.detail).contains(wanted)];
        tests.iter().position(|&passed| passed).or_else(|| key(&self.keywords).contains(wanted).then_some(tests.len()))
    }
}

#[derive(Clone, Default)]
struct Search {
    text: String,
    marked: usize,
}

const ROW: f32 = 22.0;
const LIST_HEIGHT: f32 = 280.0;
const WIDEST: f32 = 900.0;

/// A searchable list that drops from `button`: type, then Enter or click. `name` names the search field.
/// `choices` is called only while the list is open.
pub fn picker<T>(button: &Response, name: &str, choices: impl FnOnce() -> Vec<Choice<T>>) -> Option<T> {
    picker_in_columns(button, name, 1, choices)
}

/// A [`picker`] for short labels, which shows more of them at once.
pub fn picker_in_columns<T>(
    button: &Response,
    name: &str,
    columns: usize,
    choices: impl FnOnce() -> Vec<Choice<T>>,
) -> Option<T> {
    let id = button.id.with("search");
    let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        let choices = choices();
        let longest = choices.iter().map(|choice| &choice.label).max_by_key(|label| label.len());
        let font = TextStyle::Button.resolve(ui.style());
        let text = ui.painter().layout_no_wrap(longest.cloned().unwrap_or_default(), font, Color32::PLACEHOLDER);
        let needed = (text.size().x + 40.0).min(ui.ctx().content_rect().width() - 40.0).min(WIDEST);
        ui.set_width(button.rect.width().max(320.0).max(needed));
        let kept = ui.data(|data| data.get_temp::<Search>(id)).filter(|_| !button.clicked());
        let mut search = kept.unwrap_or_default();
        let picked = list(ui, name, columns, &mut search, choices);
        ui.data_mut(|data| data.insert_temp(id, search));
        if picked.is_some() {
            ui.close();
        }
        picked
    });
    shown?.inner
}

fn list<T>(ui: &mut Ui, name: &str, columns: usize, search: &mut Search, mut choices: Vec<Choice<T>>) -> Option<T> {
    let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    let field = TextEdit::singleline(&mut search.text).hint_text("Type to search").desired_width(f32::INFINITY);
    let field = ui.add(field).accessible_name(name);
    // The Enter that opened the list must not also pick from it.
    let enter = enter && field.has_focus();
    if !field.has_focus() {
        field.request_focus();
    }
    // A list that opens upward would move its field as the search shortens it.
    ui.set_min_height((choices.len().div_ceil(columns) as f32 * ROW).min(LIST_HEIGHT));
    let wanted = key(&search.text);
    if !wanted.is_empty() {
        let mut ranked: Vec<_> = choices.into_iter().filter_map(|it| Some((it.rank(&wanted)?, it))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        choices = ranked.into_iter().map(|(_, choice)| choice).collect();
    }
    if choices.is_empty() {
        hint(ui, "Nothing matches. Try fewer letters.");
        return None;
    }
    let moved = (search.marked + usize::from(down)).saturating_sub(usize::from(up));
    search.marked = if field.changed() { 0 } else { moved.min(choices.len() - 1) };

    let mut picked = enter.then_some(search.marked);
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut area = ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT);
    if up || down || field.changed() || field.gained_focus() {
        area = area.vertical_scroll_offset(((search.marked / columns) as f32 * ROW - LIST_HEIGHT / 2.0).max(0.0));
    }
    area.show_rows(ui, ROW, choices.len().div_ceil(columns), |ui, rows| {
        let size = vec2(ui.available_width() / columns as f32, ROW);
        ui.spacing_mut().item_spacing.x = 0.0;
        for row in rows {
            ui.horizontal(|ui| {
                for (index, choice) in choices.iter().enumerate().skip(row * columns).take(columns) {
                    if choice.show(ui, size, index == search.marked).clicked() {
                        picked = Some(index);
                    }
                }
            });
        }
    });
    picked.map(|index| choices.swap_remove(index).value)
}
