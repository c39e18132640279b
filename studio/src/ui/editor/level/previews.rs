//! Keeps the simulation's previews in step with the edits, and draws them over the level.

use backtick_sim::{Fx, Rect, Vec2};
use eframe::egui::{Align2, Color32, Painter, Pos2, Stroke, StrokeKind, vec2};

use super::LevelEditor;
use super::gizmos::tag;
use super::pen::Pen;
use super::viewpoint::Lens;
use crate::project::edit::preview::{Journey, Leap, Spot};
use crate::ui::editor::Aid;
use crate::ui::{Job, View, theme};

/// An answer from a job, and the question that it was last asked.
struct Preview<Q, A> {
    question: Option<Q>,
    job: Job<A>,
    answer: A,
}

impl<Q, A: Default> Default for Preview<Q, A> {
    fn default() -> Self {
        Self { question: None, job: Job::default(), answer: A::default() }
    }
}

impl<Q: PartialEq, A> Preview<Q, A> {
    /// Takes in an answer, and says whether `question` is a new one.
    fn is_due(&mut self, question: Q) -> bool {
        self.job.take().into_iter().for_each(|answer| self.answer = answer);
        let is_new = self.question.as_ref() != Some(&question);
        self.question = Some(question);
        is_new
    }
}

/// Each question starts with the content hash.
#[derive(Default)]
pub(super) struct Previews {
    spot: Preview<(u64, Vec2), Option<Spot>>,
    /// Of the run's inputs: under today's content, and under what they were recorded with.
    journey: Preview<(u64, u64), (Journey, Option<Journey>)>,
    frames: Preview<u64, Vec<(Rect, Option<Fx>)>>,
}

impl Previews {
    pub fn journey(&self) -> &Journey {
        &self.journey.answer.0
    }
}

impl LevelEditor {
    pub(super) fn update_previews(&mut self, view: &View<'_>) {
        let (wants_spot, wants_frames) =
            (self.has(Aid::Jumps) || self.has(Aid::Camera), self.has(Aid::Camera));
        let (definitions, run) = (&view.project.definitions, view.run());
        let (content, previews) = (definitions.content_hash(), &mut self.previews);
        let subject = || (definitions.clone(), self.file.id.clone());

        // A job is left to finish, so that arcs keep appearing while the pointer moves.
        previews.spot.job.take().into_iter().for_each(|spot| previews.spot.answer = spot);
        let cursor = self.cursor.map(|at| Vec2::from_ints(at.x.round(), at.y.round()));
        if let Some(at) = cursor.filter(|at| {
            wants_spot && !previews.spot.job.is_running() && previews.spot.is_due((content, *at))
        }) {
            let (definitions, level) = subject();
            previews
                .spot
                .job
                .start(view.jobs, "Trying jumps", move |_| Spot::at(&definitions, &level, at));
        }
        if wants_frames && previews.frames.is_due(content) {
            let (definitions, level) = subject();
            previews.frames.job.start(view.jobs, "Following the camera", move |worker| {
                Journey::unplayed_frames(&definitions, &level, &worker.progress)
            });
        }
        if !view.is_recording() && previews.journey.is_due((content, run.prefix(run.last_tick()))) {
            let ((definitions, level), run, recorded) = (subject(), run.clone(), as_recorded(view));
            previews.journey.job.start(view.jobs, "Tracing the run", move |worker| {
                let now =
                    Journey::of(&run, &definitions, &level, &worker.progress).unwrap_or_default();
                if recorded.content_hash() == content {
                    return (now, None);
                }
                worker.publish((now.clone(), None));
                let then = Journey::of(&run, &recorded, &level, &worker.progress)
                    .filter(|then| then.paths != now.paths);
                (now, then)
            });
        }
    }

    pub(super) fn draw_previews(&self, painter: &Painter, lens: Lens) {
        let (journey, recorded) = &self.previews.journey.answer;
        let spot = self.previews.spot.answer.as_ref().filter(|_| self.is_hovered);
        if self.has(Aid::Camera) {
            let frame = |view: Rect, seconds: Option<Fx>| {
                let rect = lens.rect(view);
                painter.rect_stroke(
                    rect,
                    0.0,
                    Stroke::new(1.0, theme::TEXT.gamma_multiply(0.55)),
                    StrokeKind::Inside,
                );
                if let Some(seconds) =
                    seconds.filter(|_| rect.width() > 40.0 && rect.intersects(lens.screen))
                {
                    tag(
                        painter,
                        rect.center_top() + vec2(0.0, 2.0),
                        Align2::CENTER_TOP,
                        &format!("{} s", seconds.round()),
                        theme::TEXT,
                    );
                }
            };
            match &journey.frames[..] {
                [_, _, ..] => {
                    journey.frames.iter().for_each(|(view, seconds)| frame(*view, Some(*seconds)))
                }
                _ => self
                    .previews
                    .frames
                    .answer
                    .iter()
                    .for_each(|(view, seconds)| frame(*view, *seconds)),
            }
            if let Some(spot) = spot {
                painter.rect_stroke(
                    lens.rect(spot.view),
                    0.0,
                    Stroke::new(2.0, theme::STRONG),
                    StrokeKind::Inside,
                );
            }
        }
        if self.has(Aid::Path) {
            recorded.iter().for_each(|recorded| {
                draw_journey(painter, lens, recorded, theme::GHOST.gamma_multiply(0.7))
            });
            draw_journey(painter, lens, journey, theme::NOW);
        }
        if let Some(spot) = spot.filter(|_| self.has(Aid::Jumps)) {
            draw_jumps(painter, lens, spot);
        }
    }
}

/// The content that the open branch's inputs were played under: hot reload puts each edit on a branch of that one.
fn as_recorded(view: &View<'_>) -> std::sync::Arc<backtick_sim::Definitions> {
    let branch = view.timeline.active();
    let parent =
        branch.parent.filter(|_| branch.draft).and_then(|parent| view.timeline.branch(parent));
    parent.unwrap_or(branch).run.definitions().clone()
}

fn cross(painter: &Painter, at: Pos2, colour: Color32) {
    for arm in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
        painter.line_segment([at - arm, at + arm], Stroke::new(2.0, colour));
    }
}

fn draw_journey(painter: &Painter, lens: Lens, journey: &Journey, colour: Color32) {
    let mut pen = Pen::new(painter, lens, colour);
    journey.paths.iter().for_each(|path| pen.trace(path));
    let death = if colour == theme::NOW { theme::ERROR } else { colour };
    journey.deaths.iter().for_each(|place| cross(painter, lens.point(*place), death));
    if let Some([_, .., end]) = journey.paths.last().map(Vec::as_slice) {
        painter.circle_filled(lens.point(*end), 3.5, colour);
    }
}

fn draw_jumps(painter: &Painter, lens: Lens, spot: &Spot) {
    painter.rect_stroke(
        lens.rect(spot.hero),
        1.0,
        Stroke::new(1.5, theme::STRONG),
        StrokeKind::Outside,
    );
    for jump in &spot.jumps {
        let colour = match jump.leap {
            Leap::Standing => theme::STRONG,
            Leap::Hop => theme::ACCENT,
            Leap::Running => theme::GOOD,
            Leap::Sprinting => theme::WARNING,
        };
        Pen::new(painter, lens, colour).trace(&jump.feet);
        let Some((&first, &last)) = jump.feet.first().zip(jump.feet.last()) else { continue };
        if jump.leap == Leap::Standing {
            let top = jump.feet.iter().copied().min_by_key(|feet| feet.y).unwrap_or(first);
            tag(
                painter,
                lens.point(top) - vec2(0.0, 4.0),
                Align2::CENTER_BOTTOM,
                &format!("{} px", (first.y - top.y).round()),
                colour,
            );
        } else if jump.lands {
            painter.circle_filled(lens.point(last), 3.5, colour);
            let leap = if jump.leap == Leap::Sprinting {
                "sprint"
            } else if jump.leap == Leap::Hop {
                "tap"
            } else {
                "run"
            };
            tag(painter, lens.point(last) + vec2(0.0, 5.0), Align2::CENTER_TOP, leap, colour);
        } else {
            cross(painter, lens.point(last), theme::ERROR);
        }
    }
}
