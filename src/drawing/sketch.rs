//! Turning shapes into pixels.

use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pixmap,
    Point, RadialGradient, Rect, SpreadMode, Stroke, Transform,
};

use super::{Colours, Ink, Shape};
use crate::files::Rgb;

/// Nothing is drawn larger than this, in pixels, whatever size is asked for.
const MAX_SIDE: f32 = 4096.0;

/// Pixels cropped to what was drawn, with their opacity multiplied in.
#[derive(Clone)]
pub struct Picture {
    pub pixmap: Pixmap,
    /// The pixel that the drawing's origin fell on: for a figure, the ground between its feet.
    pub feet: [f32; 2],
}

/// Shapes that have been placed and coloured, and wait to be painted from back to front.
pub struct Sketch {
    marks: Vec<Mark>,
    /// The width of outlines, in pixels.
    outline: f32,
}

struct Mark {
    /// In pixels, so that light falls from above however the shape was turned.
    path: Path,
    colour: Rgb,
    style: Style,
}

#[derive(Clone, Copy)]
enum Style {
    Solid,
    Rod { width: f32 },
    Line { width: f32 },
    Flat { opacity: f32 },
    Glow,
}

impl Sketch {
    pub fn new(outline: f32) -> Self {
        Self {
            marks: Vec::new(),
            outline,
        }
    }

    /// Adds shapes in front of those already there. `place` takes their units to pixels.
    pub fn add(&mut self, shapes: &[Shape], place: Transform, colours: &Colours) {
        self.add_shaded(shapes, place, colours, 0.0);
    }

    /// The same, darker by a share: for what is on the far side of a body.
    pub fn add_shaded(
        &mut self,
        shapes: &[Shape],
        place: Transform,
        colours: &Colours,
        shade: f32,
    ) {
        let scale = (place.sx * place.sy - place.kx * place.ky).abs().sqrt();
        // A pose hides a joint by shrinking it to nothing.
        if scale < 1e-4 {
            return;
        }
        let marks = shapes.iter().filter_map(|shape| {
            let (ink, path, style) = shape.trace(scale);
            Some(Mark {
                path: path?.transform(place)?,
                colour: ink.colour(colours).darker(shade),
                style,
            })
        });
        self.marks.extend(marks);
    }

    /// The pixels that it will cover, or `None` if it is empty.
    pub fn bounds(&self) -> Option<Rect> {
        let boxes = self.marks.iter().filter_map(|mark| {
            let margin = match mark.style {
                Style::Solid => self.outline,
                Style::Rod { width } => self.outline + width / 2.0,
                Style::Line { width } => width / 2.0,
                Style::Flat { .. } | Style::Glow => 0.0,
            };
            mark.path.compute_tight_bounds()?.outset(margin, margin)
        });
        boxes.reduce(|all, next| {
            let (left, top) = (all.left().min(next.left()), all.top().min(next.top()));
            let right = all.right().max(next.right());
            Rect::from_ltrb(left, top, right, all.bottom().max(next.bottom())).unwrap_or(all)
        })
    }

    /// Paints it on a clear ground that is just large enough.
    pub fn picture(&self) -> Picture {
        let [left, top, right, bottom] = self.bounds().map_or([0.0; 4], |area| {
            [area.left(), area.top(), area.right(), area.bottom()]
        });
        let feet = [1.0 - left.floor(), 1.0 - top.floor()];
        let [width, height] = [right + feet[0], bottom + feet[1]]
            .map(|side| (side.ceil() + 1.0).clamp(1.0, MAX_SIDE) as u32);
        let mut pixmap = Pixmap::new(width, height).expect("both sides are within bounds");
        self.paint(&mut pixmap, feet);
        Picture { pixmap, feet }
    }

    fn paint(&self, pixmap: &mut Pixmap, [x, y]: [f32; 2]) {
        let mut brush = Brush {
            mask: Mask::new(pixmap.width(), pixmap.height()).expect("it is the size of a pixmap"),
            pixmap,
            origin: Transform::from_translate(x, y),
            outline: self.outline,
        };
        for mark in &self.marks {
            brush.paint(mark);
        }
    }
}

impl Shape {
    fn trace(&self, scale: f32) -> (&Ink, Option<Path>, Style) {
        let oval = |x: f32, y: f32, across: f32, down: f32| {
            PathBuilder::from_oval(Rect::from_ltrb(x - across, y - down, x + across, y + down)?)
        };
        let opaque = Style::Flat { opacity: 1.0 };
        match *self {
            Self::Solid(ref ink, ref path) => (ink, parse_path(path), Style::Solid),
            Self::Ball(ref ink, x, y, across, down) => {
                (ink, oval(x, y, across, down), Style::Solid)
            }
            Self::Rod(ref ink, width, ref path) => {
                let width = width * scale;
                (ink, parse_path(path), Style::Rod { width })
            }
            Self::Flat(ref ink, ref path) => (ink, parse_path(path), opaque),
            Self::Dot(ref ink, x, y, across, down) => (ink, oval(x, y, across, down), opaque),
            Self::Line(ref ink, width, ref path) => {
                let width = width * scale;
                (ink, parse_path(path), Style::Line { width })
            }
            Self::Sheer(ref ink, opacity, ref path) => {
                (ink, parse_path(path), Style::Flat { opacity })
            }
            Self::Glow(ref ink, x, y, radius) => (ink, oval(x, y, radius, radius), Style::Glow),
        }
    }

    /// Whether its path can be read to the end and covers something.
    #[cfg(test)]
    pub fn is_sound(&self) -> bool {
        self.trace(1.0).1.is_some()
    }
}

/// An SVG path, or `None` if it is empty or cannot be read to its end.
pub fn parse_path(text: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(text) {
        match segment.ok()? {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32);
            }
            SimplePathSegment::CurveTo {
                x1,
                y1,
                x2,
                y2,
                x,
                y,
            } => {
                let [x1, y1, x2, y2, x, y] = [x1, y1, x2, y2, x, y].map(|value| value as f32);
                path.cubic_to(x1, y1, x2, y2, x, y);
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    path.finish()
}

struct Brush<'a> {
    pixmap: &'a mut Pixmap,
    /// Keeps light and shade inside the shape that is being painted.
    mask: Mask,
    origin: Transform,
    outline: f32,
}

impl Brush<'_> {
    fn paint(&mut self, mark: &Mark) {
        let (path, colour, origin) = (&mark.path, mark.colour, self.origin);
        let edge = Ink::Black.colour(&Colours::new());
        match mark.style {
            Style::Solid => {
                self.stroke(path, edge, 2.0 * self.outline, origin);
                self.fill(path, &paint(colour.darker(0.26), 1.0), origin, false);
                self.light(path, colour);
            }
            Style::Rod { width } => {
                self.stroke(path, edge, width + 2.0 * self.outline, origin);
                self.stroke(path, colour.darker(0.22), width, origin);
                let lit = origin.post_translate(-0.1 * width, -0.1 * width);
                self.stroke(path, colour, 0.7 * width, lit);
            }
            Style::Line { width } => self.stroke(path, colour, width, origin),
            Style::Flat { opacity } => self.fill(path, &paint(colour, opacity), origin, false),
            Style::Glow => self.glow(path, colour),
        }
    }

    /// Covers a shape's shade with itself moved towards the light, and lights the upper rim.
    fn light(&mut self, path: &Path, colour: Rgb) {
        let (area, origin) = (path.bounds(), self.origin);
        let depth = 0.17 * area.width().min(area.height());
        self.mask.clear();
        self.mask.fill_path(path, FillRule::Winding, true, origin);
        let lit = origin.post_translate(-0.6 * depth, -depth);
        self.fill(path, &paint(colour, 1.0), lit, true);
        // Thinner than this, a rim would only blur the outline.
        if depth > 0.9 {
            let mut rim = PathBuilder::new();
            rim.push_rect(area);
            let below = Transform::from_translate(0.25 * depth, 0.55 * depth);
            if let Some(below) = path.clone().transform(below) {
                rim.push_path(&below);
            }
            if let Some(rim) = rim.finish() {
                let light = paint(colour.lighter(0.34), 1.0);
                let inside = Some(&self.mask);
                self.pixmap
                    .fill_path(&rim, &light, FillRule::EvenOdd, origin, inside);
            }
        }
    }

    fn glow(&mut self, path: &Path, Rgb([red, green, blue]): Rgb) {
        let area = path.bounds();
        let radius = area.width().min(area.height()) / 2.0;
        let centre = Point::from_xy(
            area.left().midpoint(area.right()),
            area.top().midpoint(area.bottom()),
        );
        let stops = [(0.0, 210), (0.45, 90), (1.0, 0)]
            .map(|(at, alpha)| GradientStop::new(at, Color::from_rgba8(red, green, blue, alpha)));
        let (spread, placed) = (SpreadMode::Pad, Transform::identity());
        let fading = RadialGradient::new(centre, 0.0, centre, radius, stops.into(), spread, placed);
        if let Some(shader) = fading {
            let paint = Paint {
                shader,
                ..Paint::default()
            };
            self.fill(path, &paint, self.origin, false);
        }
    }

    fn fill(&mut self, path: &Path, paint: &Paint, place: Transform, is_masked: bool) {
        let mask = is_masked.then_some(&self.mask);
        self.pixmap
            .fill_path(path, paint, FillRule::Winding, place, mask);
    }

    fn stroke(&mut self, path: &Path, colour: Rgb, width: f32, place: Transform) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        // A width of zero would mean a hairline.
        if width > 0.0 {
            self.pixmap
                .stroke_path(path, &paint(colour, 1.0), &stroke, place, None);
        }
    }
}

fn paint(Rgb([red, green, blue]): Rgb, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
    paint
}
