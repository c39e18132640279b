//! Icons, drawn as vectors so that they are sharp at any scale and need no font.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

/// One stroke of an icon, on a grid of 16 by 16.
enum Part {
    Line(&'static [(i8, i8)]),
    Outline(&'static [(i8, i8)]),
    /// A convex polygon.
    Solid(&'static [(i8, i8)]),
    /// Left, top, right, bottom.
    Block(i8, i8, i8, i8),
    /// Centre and radius.
    Ring(i8, i8, i8),
    Dot(i8, i8, i8),
}

macro_rules! icons {
    ($($name:ident: $parts:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Icon { $($name,)* }

        impl Icon {
            fn parts(self) -> &'static [Part] {
                use Part::*;
                match self { $(Self::$name => &$parts,)* }
            }
        }
    };
}

icons! {
    Play: [Solid(&[(4, 2), (14, 8), (4, 14)])],
    Reverse: [Solid(&[(12, 2), (12, 14), (2, 8)])],
    Pause: [Block(3, 3, 7, 13), Block(9, 3, 13, 13)],
    Stop: [Block(3, 3, 13, 13)],
    Record: [Dot(8, 8, 5)],
    StepForward: [Block(3, 4, 5, 12), Solid(&[(7, 4), (13, 8), (7, 12)])],
    StepBack: [Block(11, 4, 13, 12), Solid(&[(9, 4), (9, 12), (3, 8)])],
    Next: [Line(&[(3, 4), (7, 8), (3, 12)]), Line(&[(9, 4), (13, 8), (9, 12)])],
    Previous: [Line(&[(7, 4), (3, 8), (7, 12)]), Line(&[(13, 4), (9, 8), (13, 12)])],
    Start: [Block(2, 3, 4, 13), Solid(&[(13, 3), (13, 13), (5, 8)])],
    End: [Block(12, 3, 14, 13), Solid(&[(3, 3), (11, 8), (3, 13)])],
    Restart: [
        Line(&[(3, 6), (5, 4), (8, 3), (11, 4), (13, 7), (13, 10), (10, 13), (6, 13), (3, 10)]),
        Line(&[(3, 2), (3, 6), (7, 6)]),
    ],
    Left: [Line(&[(10, 4), (6, 8), (10, 12)])],
    Right: [Line(&[(6, 4), (10, 8), (6, 12)])],
    Up: [Line(&[(4, 10), (8, 6), (12, 10)])],
    Down: [Line(&[(4, 6), (8, 10), (12, 6)])],
    Add: [Line(&[(8, 3), (8, 13)]), Line(&[(3, 8), (13, 8)])],
    Remove: [Line(&[(3, 8), (13, 8)])],
    Close: [Line(&[(4, 4), (12, 12)]), Line(&[(12, 4), (4, 12)])],
    Check: [Line(&[(3, 8), (7, 12), (13, 4)])],
    Trash: [Line(&[(2, 4), (14, 4)]), Line(&[(4, 4), (5, 14), (11, 14), (12, 4)]), Line(&[(6, 2), (10, 2)])],
    Pencil: [Outline(&[(2, 14), (3, 10), (11, 2), (14, 5), (6, 13)])],
    Copy: [Outline(&[(6, 6), (14, 6), (14, 14), (6, 14)]), Line(&[(3, 10), (2, 10), (2, 2), (10, 2), (10, 3)])],
    Undo: [Line(&[(6, 2), (2, 6), (6, 10)]), Line(&[(2, 6), (11, 6), (14, 9), (13, 12), (9, 13)])],
    Redo: [Line(&[(10, 2), (14, 6), (10, 10)]), Line(&[(14, 6), (5, 6), (2, 9), (3, 12), (7, 13)])],
    Search: [Ring(7, 7, 4), Line(&[(10, 10), (14, 14)])],
    Folder: [Outline(&[(2, 3), (6, 3), (8, 5), (14, 5), (14, 13), (2, 13)])],
    Export: [Line(&[(8, 10), (8, 2)]), Line(&[(5, 5), (8, 2), (11, 5)]), Line(&[(2, 10), (2, 14), (14, 14), (14, 10)])],
    Eye: [Outline(&[(1, 8), (5, 4), (11, 4), (15, 8), (11, 12), (5, 12)]), Dot(8, 8, 2)],
    Lock: [Block(3, 7, 13, 14), Line(&[(5, 7), (5, 4), (7, 2), (9, 2), (11, 4), (11, 7)])],
    Pin: [Dot(8, 5, 4), Line(&[(8, 8), (8, 15)])],
    Pointer: [Solid(&[(3, 1), (13, 9), (3, 13)]), Line(&[(7, 9), (10, 15)])],
    Link: [Dot(3, 13, 2), Line(&[(3, 13), (13, 3)]), Line(&[(7, 3), (13, 3), (13, 9)])],
    Rectangle: [Block(2, 4, 14, 12)],
    Line: [Line(&[(3, 13), (13, 3)])],
    Bucket: [Outline(&[(6, 2), (12, 8), (7, 13), (1, 7)]), Solid(&[(2, 8), (12, 8), (7, 13)]), Dot(14, 13, 2)],
    Eraser: [Outline(&[(10, 2), (15, 7), (8, 14), (4, 14), (1, 11)]), Line(&[(5, 7), (10, 12)])],
    Pipette: [Line(&[(2, 14), (10, 6)]), Line(&[(7, 4), (12, 9)]), Dot(12, 4, 3)],
    Marquee: [
        Line(&[(2, 5), (2, 2), (5, 2)]), Line(&[(11, 2), (14, 2), (14, 5)]),
        Line(&[(14, 11), (14, 14), (11, 14)]), Line(&[(5, 14), (2, 14), (2, 11)]),
        Dot(8, 2, 1), Dot(14, 8, 1), Dot(8, 14, 1), Dot(2, 8, 1),
    ],
    Magnet: [Line(&[(3, 2), (3, 10), (6, 14), (10, 14), (13, 10), (13, 2)]), Block(1, 1, 5, 5), Block(11, 1, 15, 5)],
    Grid: [Line(&[(5, 2), (5, 14)]), Line(&[(11, 2), (11, 14)]), Line(&[(2, 5), (14, 5)]), Line(&[(2, 11), (14, 11)])],
    Arc: [Line(&[(2, 14), (4, 6), (6, 3), (9, 3), (11, 6), (13, 13)]), Dot(13, 13, 2)],
    FlipX: [Solid(&[(6, 3), (6, 13), (1, 13)]), Outline(&[(10, 4), (14, 13), (10, 13)])],
    FlipY: [Solid(&[(3, 6), (13, 1), (13, 6)]), Outline(&[(4, 10), (13, 10), (13, 14)])],
    Turn: [Block(2, 8, 9, 15), Line(&[(3, 4), (9, 3), (12, 6), (12, 10)]), Line(&[(10, 8), (12, 11), (15, 8)])],
    Flag: [Line(&[(4, 2), (4, 15)]), Solid(&[(4, 2), (14, 6), (4, 10)])],
    Branch: [Dot(4, 3, 2), Dot(4, 13, 2), Dot(12, 5, 2), Line(&[(4, 3), (4, 13)]), Line(&[(4, 11), (11, 8), (12, 5)])],
    Compare: [Outline(&[(2, 3), (14, 3), (14, 13), (2, 13)]), Block(8, 3, 14, 13)],
    Shield: [Outline(&[(8, 1), (14, 3), (13, 10), (8, 15), (3, 10), (2, 3)]), Line(&[(5, 8), (7, 10), (11, 5)])],
    Warning: [Outline(&[(8, 2), (15, 14), (1, 14)]), Line(&[(8, 6), (8, 10)]), Dot(8, 12, 1)],
    Camera: [Outline(&[(1, 4), (10, 4), (10, 12), (1, 12)]), Solid(&[(10, 8), (15, 4), (15, 12)])],
    Hitbox: [Outline(&[(3, 2), (13, 2), (13, 14), (3, 14)]), Dot(8, 8, 1)],
    Fit: [
        Line(&[(2, 6), (2, 2), (6, 2)]), Line(&[(10, 2), (14, 2), (14, 6)]),
        Line(&[(14, 10), (14, 14), (10, 14)]), Line(&[(6, 14), (2, 14), (2, 10)]),
    ],
    Ghost: [
        Outline(&[(3, 14), (3, 6), (6, 2), (10, 2), (13, 6), (13, 14), (10, 12), (8, 14), (6, 12)]),
        Dot(6, 7, 1), Dot(10, 7, 1),
    ],
    Sound: [Block(2, 6, 5, 10), Solid(&[(4, 6), (9, 2), (9, 14), (4, 10)]), Line(&[(12, 4), (14, 8), (12, 12)])],
    Plot: [Line(&[(2, 2), (2, 14), (14, 14)]), Line(&[(4, 11), (7, 6), (10, 9), (14, 3)])],
}

impl Icon {
    /// Paints the icon to fill the square `rect`.
    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        let unit = rect.width() / 16.0;
        let at = |x: i8, y: i8| rect.min + vec2(f32::from(x), f32::from(y)) * unit;
        let path =
            |points: &[(i8, i8)]| points.iter().map(|&(x, y)| at(x, y)).collect::<Vec<Pos2>>();
        let stroke = Stroke::new(1.5 * unit, colour);
        painter.extend(self.parts().iter().map(|part| match *part {
            Part::Line(points) => Shape::line(path(points), stroke),
            Part::Outline(points) => Shape::closed_line(path(points), stroke),
            Part::Solid(points) => Shape::convex_polygon(path(points), colour, Stroke::NONE),
            Part::Block(left, top, right, bottom) => Shape::rect_filled(
                Rect::from_min_max(at(left, top), at(right, bottom)),
                0.5,
                colour,
            ),
            Part::Ring(x, y, radius) => {
                Shape::circle_stroke(at(x, y), f32::from(radius) * unit, stroke)
            }
            Part::Dot(x, y, radius) => {
                Shape::circle_filled(at(x, y), f32::from(radius) * unit, colour)
            }
        }));
    }
}
