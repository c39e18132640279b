//! Draws a hero's paths at a cost that depends on how much of them shows, and not on their length.

use backtick_sim::Vec2;
use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke};

use super::viewpoint::Lens;
use crate::project::edit::preview::TELEPORT;

/// The side of a square of the screen, in points. A path gets at most one point in each.
const SQUARE: f32 = 3.0;
/// A square that this many lines have crossed needs no more.
const COATS: u8 = 3;

pub(super) struct Pen<'a> {
    painter: &'a Painter,
    lens: Lens,
    stroke: Stroke,
    /// How many lines have crossed each square, by rows.
    coats: Vec<u8>,
    columns: usize,
}

impl<'a> Pen<'a> {
    pub fn new(painter: &'a Painter, lens: Lens, colour: Color32) -> Self {
        let squares = lens.screen.size() / SQUARE;
        let (columns, rows) = (squares.x as usize + 1, squares.y as usize + 1);
        Self {
            painter,
            lens,
            stroke: Stroke::new(1.5, colour),
            coats: vec![0; columns * rows],
            columns,
        }
    }

    /// Draws a line whose points are at most [`TELEPORT`] apart.
    pub fn trace(&mut self, points: &[Vec2]) {
        let stride = TELEPORT.to_f32() * self.lens.scale();
        let near = self.lens.screen.expand(stride);
        let (mut stretch, mut last_square, mut at) = (Vec::new(), None, 0);
        let mut was_covered = false;
        while let Some(point) = points.get(at).map(|point| self.lens.point(*point)) {
            at += 1;
            if !near.contains(point) {
                self.lift(&mut stretch);
                // It can't be back in sight any sooner.
                at += (distance(near, point) / stride) as usize;
                continue;
            }
            let square = self.square(point);
            if std::mem::replace(&mut last_square, square) == square && square.is_some() {
                continue;
            }
            let is_covered = square.is_some_and(|square| !self.coat(square));
            if std::mem::replace(&mut was_covered, is_covered) && is_covered {
                self.lift(&mut stretch);
            }
            stretch.push(point);
        }
        self.lift(&mut stretch);
    }

    fn square(&self, point: Pos2) -> Option<usize> {
        let place = (point - self.lens.screen.min) / SQUARE;
        self.lens.screen.contains(point).then(|| place.y as usize * self.columns + place.x as usize)
    }

    /// Counts one more line in a square, unless it has enough.
    fn coat(&mut self, square: usize) -> bool {
        let coats = self.coats.get_mut(square).filter(|coats| **coats < COATS);
        coats.map(|coats| *coats += 1).is_some()
    }

    fn lift(&self, stretch: &mut Vec<Pos2>) {
        if stretch.len() > 1 {
            self.painter.add(Shape::line(std::mem::take(stretch), self.stroke));
        }
        stretch.clear();
    }
}

/// Along whichever axis it is the greater.
fn distance(area: Rect, point: Pos2) -> f32 {
    (area.min - point).max(point - area.max).max_elem()
}
