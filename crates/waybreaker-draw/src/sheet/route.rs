//! A map with its route, whole or part-way.

use std::collections::BTreeSet;

use waybreaker::{Cell, Effect, Motion, Pos, Route, Step, TileKind};

use super::floors::Floors;
use super::ground::{ground, ground_key};
use super::line::{Pen, path_of};
use super::packing::Packing;
use super::plan::Plan;
use super::tiles::{Pieces, changing_cells, doors, fixtures, pickups, rock};
use super::{Icon, Sheet, caption};
use crate::Scene;
use crate::changes::{Beat, Changes, each_beat};
use crate::drawing::{Drawing, Font, Item, Outline, Point, colour, point};
use crate::encode::Frame;
use crate::names::ground_name;
use crate::number::counted;

/// With more goals, their reaches would hide the map.
const MOST_CIRCLES: usize = 64;

/// A scene laid out, with what never changes kept apart from what its route does.
pub(crate) struct RouteSheet<'a> {
    pub backdrop: Drawing,
    scene: &'a Scene<'a>,
    plan: Plan,
    pen: Pen,
    pieces: Pieces,
    /// The cells with a door, a key or an item.
    changing: Vec<Pos>,
    beats: Vec<Beat>,
    steps: Vec<Step>,
    /// What the whole route does.
    outcome: Changes,
    /// In place of the walker's line, if the route is a long packing.
    packing: Option<Packing>,
    /// Where the counts are written.
    caption: Point,
}

impl<'a> RouteSheet<'a> {
    /// The most frames after the first. A longer route takes several steps in each.
    const MOST_FRAMES: usize = 240;
    /// The same where cells are too small for single steps to show.
    const MOST_COARSE_FRAMES: usize = 40;
    /// The same for a long packing, whose walking is left out before any push is.
    const MOST_PACKING_FRAMES: usize = 400;

    pub fn new(scene: &'a Scene<'a>) -> Self {
        let plan = Plan::new(scene.map);
        let mut sheet = Sheet::new(plan.width as f32, scene.title);
        scene.note.iter().for_each(|note| sheet.note(note));
        let caption = sheet.line(Font::Body.height());
        let plan = plan.placed(&mut sheet);
        let floors = Floors::new(scene.map);
        sheet.add(ground(scene.map, &floors, &plan));
        floors.explain(&mut sheet);
        let (map, pieces) = (scene.map, Pieces::new(scene.map, plan));
        let (mut outcome, mut beats) = (Changes::default(), Vec::new());
        each_beat(scene, |beat| {
            outcome.apply(map, &beat);
            beats.push(beat);
        });
        sheet.add(pieces.draw(fixtures(map, plan.is_detailed())));
        if plan.is_detailed() {
            sheet.add(pieces.draw(outcome.resting_rocks(map).map(|at| rock(map, (at, at)))));
        }
        let packing = scene.is_long_packing().then(|| Packing::new(plan, &outcome));
        sheet.key(key(scene, &outcome, packing.is_some()));
        pieces.explain(&mut sheet);
        plan.note_scale(scene.map, &mut sheet);
        let steps: Vec<Step> = beats.iter().map(|beat| beat.step).collect();
        let (pen, changing) = (Pen::new(plan, &path_of(&steps)), changing_cells(map));
        Self {
            backdrop: sheet.finish(),
            scene,
            plan,
            pen,
            pieces,
            changing,
            beats,
            steps,
            outcome,
            packing,
            caption,
        }
    }

    /// The route in full.
    pub fn still(mut self) -> Drawing {
        let ending = self.ending();
        self.backdrop.items.extend(ending);
        self.backdrop
    }

    /// The route as it is walked, ending on the still picture.
    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        let (steps, shown) = (self.steps.len(), self.steps_shown());
        let is_even = shown.len() < steps || self.packing.is_some();
        let mut beats = self.beats.iter().peekable();
        let mut changes = Changes::new(self.scene.route.map(Route::start).unwrap_or_default());
        let mut delay = 80;
        let walking = (0..shown.len()).map(move |index| {
            let taken = shown[index];
            let text =
                format!("step {taken} of {steps}{}", efforts(changes.broken.len(), changes.pushes));
            let mut items = self.overlay(&changes, &self.steps[..taken], &text);
            items.push(self.plan.stamps(Icon::Walker, [changes.walker]));
            let frame = Frame { items, delay };
            for _ in taken..shown.get(index + 1).copied().unwrap_or(taken) {
                let Some(beat) = beats.next() else { break };
                let used = changes.used.len();
                changes.apply(self.scene.map, beat);
                // Whatever happens in a frame of its own is given time to be seen, and slides are quick.
                delay = match (beat.step.motion, beats.peek().map(|next| next.step.motion)) {
                    _ if is_even => 10,
                    _ if beat.step.effect() != Effect::Walk || changes.used.len() > used => 28,
                    (Motion::Jump, _) | (_, Some(Motion::Jump)) => 28,
                    (_, Some(Motion::Slide(_))) => 4,
                    _ => 10,
                };
            }
            frame
        });
        walking.chain([Frame { items: self.ending(), delay: 300 }])
    }

    /// How many steps have been taken in each frame but the last.
    fn steps_shown(&self) -> Vec<usize> {
        let steps = self.steps.len();
        let most = match self.packing {
            _ if !self.plan.is_detailed() => Self::MOST_COARSE_FRAMES,
            Some(_) => Self::MOST_PACKING_FRAMES,
            None => Self::MOST_FRAMES,
        };
        if self.packing.is_none() || steps <= most {
            return (0..steps).step_by(steps.div_ceil(most).max(1)).collect();
        }
        let numbered = (1..steps).zip(&self.steps);
        let pushes =
            numbered.filter(|(_, step)| step.effect() == Effect::Push).map(|(taken, _)| taken);
        [0].into_iter().chain(pushes).step_by(self.outcome.pushes.div_ceil(most)).collect()
    }

    fn ending(&self) -> Vec<Item> {
        let (map, route) = (self.scene.map, self.scene.route);
        let text = match route.map(Route::totals) {
            Some(counts) => format!(
                "cost {} · {}{}{}",
                counts.cost,
                counted(counts.steps as usize, "step", "steps"),
                if counts.actions == counts.steps {
                    String::new()
                } else {
                    format!(" in {}", counted(counts.actions as usize, "action", "actions"))
                },
                efforts(counts.breaks as usize, counts.pushes as usize)
            ),
            None => format!("{}×{} cells", map.rows(), map.cols()),
        };
        let mut items = self.overlay(&self.outcome, &self.steps, &text);
        let end = self.scene.open_end();
        items.push(self.plan.stamps(Icon::End, end));
        items.extend(self.pieces.draw(pickups(map, end.as_slice(), &self.outcome)));
        items
    }

    /// Everything over the ground, once the walker has taken some steps.
    fn overlay(&self, changes: &Changes, steps: &[Step], text: &str) -> Vec<Item> {
        let (scene, plan) = (self.scene, &self.plan);
        let mut items = vec![caption(text, self.caption)];
        if plan.is_detailed() {
            let gap = Outline::tile(0.96 * plan.cell, 0.14 * plan.cell);
            let gap = gap.fill(colour::BREAK.mix(colour::FLOOR, 0.8));
            let cells = changes.broken.iter().map(|&at| plan.centre(at));
            items.push(Item::Stamps(vec![gap], cells.collect()));
        }
        // A long packing is played with no trail, and ends on the rocks' journeys.
        let (has_trail, is_ending) = (self.packing.is_none(), steps.len() == self.steps.len());
        if has_trail {
            items.extend(changes.hauls.iter().map(|haul| self.pen.haul(&haul.cells)));
        }
        let filled = changes.filled.iter().map(|&at| (Icon::FilledPit, None, at));
        let targets = scene.targets().map(|at| (Icon::Target, scene.map.tile(at).target, at));
        items.extend(self.pieces.draw(filled.chain(doors(scene.map, &self.changing, changes))));
        items.extend(self.pieces.draw(targets));
        match &self.packing {
            Some(packing) if is_ending => items.extend(packing.journeys(changes)),
            Some(_) => {}
            None => {
                items.push(plan.stamps(Icon::RockOrigin, changes.origins()));
                items.extend(self.pen.route(steps));
                let jumps = steps.iter().filter(|step| step.motion == Motion::Jump);
                let portals = jumps.flat_map(|jump| [jump.from, jump.to]);
                items.extend(self.pieces.letters_of(
                    portals.map(|at| (Icon::Portal, ground_name(scene.map.tile(at).ground), at)),
                ));
            }
        }
        items.extend(self.pieces.draw(pickups(scene.map, &self.changing, changes)));
        items.push(plan.stamps(Icon::Broken, changes.broken.iter().copied()));
        if has_trail || is_ending {
            items.push(plan.stamps(Icon::Start, scene.starts()));
        }
        items.push(plan.stamps(Icon::Goal, scene.goals()));
        items.extend(extents(scene, plan, steps.last().map(|step| step.to)));
        let yet_to_move = self.outcome.origins().skip(changes.hauls.len()).map(|at| (at, at));
        items.extend(
            self.pieces
                .draw(changes.moved_rocks().chain(yet_to_move).map(|it| rock(scene.map, it))),
        );
        items.extend(self.packing.iter().flat_map(|packing| packing.numbers(scene.map, changes)));
        items
    }
}

/// The square that a wide walker covers at its starts and where it `stands`, and the circle that a
/// goal reaches.
fn extents(scene: &Scene, plan: &Plan, stands: Option<Pos>) -> Vec<Item> {
    let (size, reach) = (scene.rules.size.get() as f32, scene.rules.reach.to_f64() as f32);
    let (mut items, longest) = (Vec::new(), (scene.map.rows() + scene.map.cols()) as f32);
    if size > 1.0 && size < longest {
        let (square, shift) =
            (Outline::tile(size * plan.cell, 0.2 * plan.cell), (size - 1.0) * plan.cell / 2.0);
        let centres = scene.starts().chain(stands).map(|at| plan.centre(at) + point(shift, shift));
        items.push(Item::Stamps(vec![square.stroke(colour::ROUTE, 2.0)], centres.collect()));
    }
    if reach > 0.0 && reach < longest {
        items.extend(
            scene
                .goals()
                .take(MOST_CIRCLES)
                .map(|at| Item::Figure(plan.circle(at, reach).stroke(colour::GOAL, 2.0))),
        );
    }
    items
}

/// The icons that the scene's picture uses.
fn key(scene: &Scene, outcome: &Changes, is_packing: bool) -> BTreeSet<Icon> {
    let (map, counts) = (scene.map, scene.route.map(Route::totals).unwrap_or_default());
    let mut steps = scene.route.into_iter().flat_map(Route::steps);
    let uses = [
        (Icon::Start, scene.starts().next().is_some()),
        (Icon::Goal, scene.goals().next().is_some()),
        (Icon::Target, scene.targets().next().is_some()),
        (Icon::End, scene.open_end().is_some()),
        (Icon::Route, counts.steps > 0 && !is_packing),
        (Icon::Journey, is_packing),
        (Icon::Broken, counts.breaks > 0),
        (Icon::RockOrigin, counts.pushes > 0),
        (Icon::Slide, counts.steps > counts.actions),
        (Icon::Jump, map.has(TileKind::Portal) && steps.any(|step| step.motion == Motion::Jump)),
        (Icon::FilledPit, !outcome.filled.is_empty()),
        (Icon::OpenDoor, outcome.used.iter().any(|&at| map.cell(at) == Cell::Bedrock)),
    ];
    let used = uses.into_iter().filter_map(|(icon, is_used)| is_used.then_some(icon));
    used.chain(ground_key(scene.map)).collect()
}

/// The breaks and pushes for a caption, if there are any.
fn efforts(breaks: usize, pushes: usize) -> String {
    let kinds = [(breaks, "break", "breaks"), (pushes, "push", "pushes")];
    let made = kinds.into_iter().filter(|&(count, ..)| count > 0);
    made.map(|(count, one, many)| format!(" · {}", counted(count, one, many))).collect()
}
