//! Colours, fonts and spacing.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, RichText, Shadow, Stroke,
    Style, TextStyle, Theme, Ui, vec2,
};

use crate::games::Side;
use crate::scenario::Tone;

pub struct Palette {
    /// Behind the editor and the results.
    pub page: Color32,
    /// Behind the menu bar and the library.
    pub chrome: Color32,
    /// Behind cards, menus and dialogs.
    pub card: Color32,
    pub control: Color32,
    pub control_hovered: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    /// The first two are the sides: orange and blue, which every common colour blindness tells apart.
    series: [Color32; 8],
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    page: rgb(0x1A1D23),
    chrome: rgb(0x131519),
    card: rgb(0x22262E),
    control: rgb(0x2D323C),
    control_hovered: rgb(0x3B424F),
    line: rgb(0x333944),
    text: rgb(0xE6E9EF),
    weak: rgb(0x9AA3B2),
    accent: rgb(0xA99BFF),
    good: rgb(0x4CC9A0),
    warning: rgb(0xE8C55A),
    error: rgb(0xFF8585),
    series: [
        rgb(0xF59E4B),
        rgb(0x58AEF5),
        rgb(0x3FC49A),
        rgb(0xE58FC0),
        rgb(0xE8DC5A),
        rgb(0xA99BFF),
        rgb(0xF2705B),
        rgb(0xB8C2CF),
    ],
};

const LIGHT: Palette = Palette {
    page: rgb(0xF8F9FB),
    chrome: rgb(0xEDEFF3),
    card: rgb(0xFFFFFF),
    control: rgb(0xE3E6EC),
    control_hovered: rgb(0xD2D7E0),
    line: rgb(0xD8DCE3),
    text: rgb(0x1C2129),
    weak: rgb(0x5C6675),
    accent: rgb(0x5A45D0),
    good: rgb(0x0A7A57),
    warning: rgb(0x8A6500),
    error: rgb(0xBD2B2B),
    series: [
        rgb(0xC85A0A),
        rgb(0x146EBE),
        rgb(0x0A8560),
        rgb(0xB5488A),
        rgb(0x8F7A00),
        rgb(0x5A45D0),
        rgb(0x9E2A1E),
        rgb(0x4A5563),
    ],
};

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

impl Palette {
    pub fn side(&self, side: Side) -> Color32 {
        self.series[side as usize]
    }

    pub fn tone(&self, tone: Tone) -> Color32 {
        match tone {
            Tone::Side(side) => self.side(side),
            Tone::Faint(side) => self.side(side).lerp_to_gamma(self.page, 0.45),
            Tone::Draw => self.weak,
            Tone::Stalemate => self.weak.lerp_to_gamma(self.page, 0.5),
            Tone::Pending => self.control_hovered,
            Tone::Nth(index) => self.series[index % self.series.len()],
        }
    }

    /// A background with a hint of `colour`, on which ordinary text stays legible.
    pub fn tint(&self, colour: Color32) -> Color32 {
        self.page.lerp_to_gamma(colour, 0.18)
    }
}

const BOLD: &str = "Inter SemiBold";

pub fn bold_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).family(FontFamily::Name(BOLD.into()))
}

/// Sets up fonts and both themes. Call it before the first frame.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let mut fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    fallbacks.push("Hack".to_owned());
    let faces: [(_, _, &[u8]); 2] = [
        (FontFamily::Proportional, "Inter", include_bytes!("../../assets/fonts/Inter-Regular.otf")),
        (FontFamily::Name(BOLD.into()), BOLD, include_bytes!("../../assets/fonts/Inter-SemiBold.otf")),
    ];
    for (family, name, bytes) in faces {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    fonts
}

fn apply(style: &mut Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Heading, bold_font(16.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 5.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(32.0, 22.0);
    spacing.window_margin = Margin::same(16);
    spacing.menu_margin = Margin::same(8);
    spacing.tooltip_width = 340.0;
    spacing.combo_height = 360.0;
    spacing.scroll.dormant_handle_opacity = 0.3;
    spacing.scroll.active_handle_opacity = 0.4;
    spacing.scroll.interact_handle_opacity = 0.55;

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.page;
    visuals.window_fill = palette.card;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    let shadow = Color32::from_black_alpha(if visuals.dark_mode { 90 } else { 28 });
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: shadow };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.extreme_bg_color = if visuals.dark_mode { rgb(0x0F1114) } else { palette.card };
    visuals.faint_bg_color = palette.text.gamma_multiply(0.035);
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.page.lerp_to_gamma(palette.accent, 0.3);
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    // A blinking cursor would repaint an idle window for ever.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = palette.accent;

    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, palette.page, palette.line),
        (&mut widgets.inactive, palette.control, palette.line),
        (&mut widgets.hovered, palette.control_hovered, palette.control_hovered),
        (&mut widgets.active, palette.control_hovered, palette.accent),
        (&mut widgets.open, palette.control_hovered, palette.control_hovered),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, outline);
        widget.fg_stroke = Stroke::new(1.2, palette.text);
        widget.corner_radius = CornerRadius::same(5);
        widget.expansion = 0.0;
    }
    // The empty box of a checkbox or radio button has to show against a card.
    widgets.inactive.bg_fill = palette.control_hovered;
}
