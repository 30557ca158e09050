//! Fonts, and the style that makes egui's own widgets match the theme.

use std::sync::Arc;

use bevy_egui::egui::style::{ScrollStyle, Selection, WidgetVisuals};
use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow,
    Stroke, TextStyle, Visuals, vec2,
};

use super::Palette;
use crate::client::settings::Settings;

const SERIF: &str = "serif";
const SANS: &str = "sans";
const BOLD: &str = "bold";

/// For headings.
pub fn serif(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(SERIF.into()))
}

pub fn sans(size: f32) -> FontId {
    FontId::proportional(size)
}

/// For figures that should stand out.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub(super) fn fonts([sans_face, bold_face, serif_face]: [Arc<FontData>; 3]) -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    // The serif and egui's own fonts have the arrows and symbols that Noto Sans lacks.
    let mut fallbacks = vec![SANS.to_owned(), SERIF.to_owned()];
    fallbacks.extend(fonts.families.values().flatten().cloned());
    let faces = [
        (SANS, sans(0.0), sans_face),
        (BOLD, bold(0.0), bold_face),
        (SERIF, serif(0.0), serif_face),
    ];
    for (name, font, face) in faces {
        fonts.font_data.insert(name.into(), face);
        fonts
            .families
            .insert(font.family, [&[name.to_owned()], &fallbacks[..]].concat());
    }
    fonts
}

pub(super) fn apply(context: &egui::Context, palette: &Palette, settings: &Settings) {
    context.set_theme(egui::Theme::Dark);
    // The UI scale is a setting, which egui's own zoom keys would fight.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    // Otherwise a search box keeps the keys, Undo among them, through any number of drags.
    context.options_mut(|options| {
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
    // A slow click is still a click.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Heading, serif(20.0)),
            (TextStyle::Body, sans(14.0)),
            (TextStyle::Button, sans(14.0)),
            (TextStyle::Small, sans(12.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.visuals = visuals(palette);
        style.animation_time = settings.seconds(0.1);
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(8.0, 6.0);
        spacing.button_padding = vec2(12.0, 4.0);
        spacing.interact_size = vec2(36.0, 28.0);
        spacing.icon_width = 18.0;
        spacing.icon_width_inner = 10.0;
        spacing.icon_spacing = 8.0;
        spacing.slider_width = 160.0;
        spacing.slider_rail_height = 6.0;
        spacing.window_margin = Margin::same(16);
        spacing.menu_margin = Margin::same(10);
        spacing.tooltip_width = 360.0;
        spacing.combo_height = 360.0;
        spacing.scroll = ScrollStyle {
            foreground_color: false,
            ..ScrollStyle::thin()
        };
    });
}

fn visuals(palette: &Palette) -> Visuals {
    let widget = |fill: Color32, border: Stroke| WidgetVisuals {
        bg_fill: fill.lerp_to_gamma(palette.dim, 0.12),
        weak_bg_fill: fill,
        bg_stroke: border,
        corner_radius: CornerRadius::same(6),
        fg_stroke: Stroke::new(1.5, palette.text),
        expansion: 0.0,
    };
    let line = Stroke::new(1.0, palette.line);
    let shadow = Shadow {
        offset: [0, 6],
        blur: 18,
        spread: 0,
        color: Color32::from_black_alpha(140),
    };
    let mut visuals = Visuals::dark();
    visuals.widgets.noninteractive = widget(palette.raised, line);
    visuals.widgets.inactive = widget(
        palette.raised.lerp_to_gamma(palette.line, 0.4),
        Stroke::NONE,
    );
    visuals.widgets.hovered = widget(palette.line.lerp_to_gamma(palette.dim, 0.15), Stroke::NONE);
    // egui draws keyboard focus in this state too. The ring is pale and stands out from the
    // button, so that it shows on one in the accent colour.
    visuals.widgets.active = WidgetVisuals {
        expansion: 2.0,
        ..widget(palette.line, Stroke::new(2.5, palette.text))
    };
    visuals.widgets.open = widget(palette.line, Stroke::NONE);
    // A blinking cursor would keep a still screen awake.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = palette.accent;
    Visuals {
        selection: Selection {
            bg_fill: palette.panel.lerp_to_gamma(palette.accent, 0.36),
            stroke: Stroke::new(1.5, palette.text),
        },
        weak_text_color: Some(palette.dim),
        hyperlink_color: palette.accent,
        warn_fg_color: palette.accent,
        error_fg_color: palette.bad,
        faint_bg_color: palette.panel.lerp_to_gamma(palette.raised, 0.5),
        extreme_bg_color: palette.background,
        code_bg_color: palette.background,
        panel_fill: palette.panel,
        window_fill: palette.panel,
        window_stroke: line,
        window_corner_radius: CornerRadius::same(10),
        menu_corner_radius: CornerRadius::same(8),
        window_shadow: shadow,
        popup_shadow: shadow,
        slider_trailing_fill: true,
        interact_cursor: Some(egui::CursorIcon::PointingHand),
        ..visuals
    }
}
