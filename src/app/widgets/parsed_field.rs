use egui::{Align, Align2, TextEdit, Ui};

use crate::app::theme::palette;

/// A text field for a value that is typed a key at a time. While it has the focus it keeps the text as typed; otherwise
/// it shows the value.
pub struct ParsedField<'a> {
    /// For screen readers. It must be unique on the screen.
    pub name: &'a str,
    pub shown: String,
    pub hint: &'a str,
    pub width: f32,
    pub align: Align,
}

impl ParsedField<'_> {
    /// Returns the value when an edit gives a valid one. While the text is not valid, a tooltip says why.
    pub fn show<T>(self, ui: &mut Ui, parse: impl Fn(&str) -> Result<T, String>) -> Option<T> {
        let id = egui::Id::unique(("parsed field", self.name));
        let draft = ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
        let mut text = draft.unwrap_or(self.shown);
        let colour = if parse(&text).is_ok() { palette(ui).text } else { palette(ui).error };
        let field = TextEdit::singleline(&mut text).id(id).hint_text(self.hint).char_limit(60).text_color(colour);
        let field = field.align(Align2([self.align, Align::Center]));
        let response = ui.add_sized([self.width, ui.spacing().interact_size.y], field).accessible_name(self.name);
        let parsed = parse(&text);
        ui.data_mut(|data| data.insert_temp(id, text));
        parsed.inspect_err(|fault| response.show_tooltip_text(fault)).ok().filter(|_| response.changed())
    }
}
