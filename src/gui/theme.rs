//! The fonts, and the light and dark styles.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, Style,
    TextStyle, Theme, Ui, vec2,
};

/// The colours that have a meaning, and those that the style is made from.
#[derive(Clone, Copy)]
pub struct Palette {
    /// What is current or chosen: the tube's blue-green.
    pub accent: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub error: Color32,
    /// The background of a value that has just changed.
    pub changed: Color32,
    /// The background of a group that stands out from its panel.
    pub card: Color32,
    /// What the calculator lies on.
    pub backdrop: Color32,
    panel: Color32,
    field: Color32,
    button: Color32,
    line: Color32,
    selected: Color32,
    text: Color32,
    strong: Color32,
    weak: Color32,
}

const DARK: Palette = Palette {
    accent: rgb(0x5FE0C0),
    good: rgb(0x7DD787),
    warning: rgb(0xEBC35A),
    error: rgb(0xFF8585),
    changed: rgb(0x54481C),
    card: rgb(0x2A2E32),
    backdrop: rgb(0x16181A),
    panel: rgb(0x212427),
    field: rgb(0x16181A),
    button: rgb(0x363B40),
    line: rgb(0x383D42),
    selected: rgb(0x1F4F47),
    text: rgb(0xD3D7DA),
    strong: rgb(0xFFFFFF),
    weak: rgb(0x959CA2),
};

const LIGHT: Palette = Palette {
    accent: rgb(0x066B5A),
    good: rgb(0x1E7A31),
    warning: rgb(0x8F5B00),
    error: rgb(0xBB2030),
    changed: rgb(0xFBEBA8),
    card: rgb(0xEDEBE5),
    backdrop: rgb(0xDDD9D0),
    panel: rgb(0xF8F7F3),
    field: rgb(0xFFFFFF),
    button: rgb(0xE2DFD7),
    line: rgb(0xD0CCC2),
    selected: rgb(0xC3E8DE),
    text: rgb(0x2A2D30),
    strong: rgb(0x000000),
    weak: rgb(0x666A6E),
};

impl Palette {
    pub fn of(ui: &Ui) -> Self {
        if ui.visuals().dark_mode { DARK } else { LIGHT }
    }
}

/// Between widgets, around a button's caption, and the least height of a control.
const USUAL_GAPS: (egui::Vec2, egui::Vec2, f32) = (vec2(8.0, 5.0), vec2(8.0, 3.0), 22.0);

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// The narrow bold letters of the key caps.
pub fn engraved() -> FontFamily {
    FontFamily::Name("engraved".into())
}

/// Takes effect from the next frame.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, LIGHT));
}

/// Enlarged text leaves few points, so the gaps shrink as it grows. Tips and lists keep within the screen.
pub fn fit_spacing(ctx: &Context, is_enlarged: bool) {
    let (old, screen) = (ctx.global_style(), ctx.content_rect().size());
    let mut spacing = old.spacing.clone();
    (spacing.item_spacing, spacing.button_padding, spacing.interact_size.y) =
        if is_enlarged { (vec2(4.0, 2.0), vec2(4.0, 1.0), 18.0) } else { USUAL_GAPS };
    spacing.tooltip_width = (screen.x - 20.0).clamp(100.0, 340.0);
    spacing.combo_height = (screen.y - 24.0).clamp(60.0, 200.0);
    if spacing != old.spacing {
        ctx.all_styles_mut(|style| style.spacing = spacing.clone());
        ctx.request_repaint();
    }
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    for (name, family, data) in [
        ("sans", FontFamily::Proportional, include_bytes!("../../assets/fonts/DejaVuSans.ttf").as_slice()),
        ("mono", FontFamily::Monospace, include_bytes!("../../assets/fonts/DejaVuSansMono.ttf")),
        ("bold", bold(1.0).family, include_bytes!("../../assets/fonts/DejaVuSans-Bold.ttf")),
        ("engraved", engraved(), include_bytes!("../../assets/fonts/DejaVuSansCondensed-Bold.ttf")),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(data)));
        // The regular face has the most glyphs, so it stands behind the others.
        let mut faces = vec![name.to_owned(), "sans".to_owned()];
        faces.dedup();
        fonts.families.insert(family, faces);
    }
    fonts
}

fn restyle(style: &mut Style, palette: Palette) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
        (TextStyle::Heading, bold(16.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.6;

    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding, spacing.interact_size.y) = USUAL_GAPS;
    spacing.menu_margin = Margin::same(8);
    spacing.scroll.floating_allocated_width = 6.0;
    spacing.scroll.dormant_handle_opacity = 0.35;
    spacing.slider_rail_height = 5.0;

    let visuals = &mut style.visuals;
    // The face is light on dark in both themes, and the light theme's usual curve would thin its print.
    if !visuals.dark_mode {
        visuals.text_options.color_transfer_function = egui::epaint::FontColorTransferFunction::Gamma(0.8);
    }
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    let shade = Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 45 });
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: shade };
    visuals.window_shadow = visuals.popup_shadow;
    visuals.extreme_bg_color = palette.field;
    visuals.faint_bg_color = palette.card;
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = palette.selected;
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    visuals.text_cursor.stroke.color = palette.accent;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;

    let widgets = &mut visuals.widgets;
    let raised = |amount| palette.button.lerp_to_gamma(palette.strong, amount);
    for (widget, fill, edge, text) in [
        (&mut widgets.noninteractive, palette.panel, Stroke::new(1.0, palette.line), palette.text),
        (&mut widgets.inactive, palette.button, Stroke::NONE, palette.text),
        (&mut widgets.hovered, raised(0.07), Stroke::new(1.0, raised(0.2)), palette.strong),
        (&mut widgets.active, raised(0.14), Stroke::new(1.0, palette.accent), palette.strong),
        (&mut widgets.open, palette.button, Stroke::new(1.0, palette.line), palette.strong),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = edge;
        widget.fg_stroke.color = text;
        widget.corner_radius = CornerRadius::same(5);
        widget.expansion = 0.0;
    }
}
