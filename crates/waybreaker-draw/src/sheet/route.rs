//! A map with its route, whole or part-way.

use std::collections::BTreeSet;

use waybreaker::{Effect, Pos, Route};

use super::ground::{ground, ground_key};
use super::line::Pen;
use super::plan::Plan;
use super::{Icon, Sheet, caption};
use crate::Scene;
use crate::changes::Changes;
use crate::drawing::{Drawing, Font, Item, Outline, Point, colour};
use crate::encode::Frame;
use crate::number::counted;

/// A scene laid out, with what never changes kept apart from what its route does.
pub(crate) struct RouteSheet<'a> {
    pub backdrop: Drawing,
    scene: &'a Scene<'a>,
    plan: Plan,
    pen: Pen,
    path: Vec<Pos>,
    /// What the whole route does.
    outcome: Changes,
    /// Where the counts are written.
    caption: Point,
}

impl<'a> RouteSheet<'a> {
    /// The most frames after the first. A longer route takes several steps in each.
    const MOST_FRAMES: usize = 240;
    /// The same where cells are too small for single steps to show.
    const MOST_COARSE_FRAMES: usize = 40;

    pub fn new(scene: &'a Scene<'a>) -> Self {
        let plan = Plan::new(scene.map);
        let mut sheet = Sheet::new(plan.width as f32, scene.title);
        scene.note.iter().for_each(|note| sheet.note(note));
        let caption = sheet.line(Font::Body.height());
        let plan = plan.placed(&mut sheet);
        sheet.add(ground(scene.map, &plan));
        let outcome = Changes::after(scene.route);
        if plan.is_detailed() {
            sheet.add([plan.stamps(Icon::Rock, outcome.resting_rocks(scene.map))]);
        }
        sheet.key(key(scene));
        plan.note_scale(scene.map, &mut sheet);
        let path: Vec<Pos> = scene.route.into_iter().flat_map(Route::path).collect();
        let pen = Pen::new(plan, &path);
        Self { backdrop: sheet.finish(), scene, plan, pen, path, outcome, caption }
    }

    /// The route in full.
    pub fn still(mut self) -> Drawing {
        let ending = self.ending();
        self.backdrop.items.extend(ending);
        self.backdrop
    }

    /// The route as it is walked, ending on the still picture.
    pub fn frames(&self) -> impl Iterator<Item = Frame> {
        let steps = self.path.len().saturating_sub(1);
        let most =
            if self.plan.is_detailed() { Self::MOST_FRAMES } else { Self::MOST_COARSE_FRAMES };
        let stride = steps.div_ceil(most).max(1);
        let mut moves = self.scene.route.into_iter().flat_map(Route::moves);
        let mut changes = Changes::new(self.path.first().copied().unwrap_or_default());
        let mut delay = 80;
        let walking = (0..steps).step_by(stride).map(move |taken| {
            let pushes = changes.hauls.iter().map(|haul| haul.len() - 1).sum();
            let text = format!("step {taken} of {steps}{}", efforts(changes.broken.len(), pushes));
            let mut items = self.overlay(&changes, &self.path[..=taken], &text);
            items.push(self.plan.stamps(Icon::Walker, [changes.walker]));
            let frame = Frame { items, delay };
            for step in moves.by_ref().take(stride) {
                changes.apply(step);
                // A break or a push that has a frame to itself is given time to be seen.
                delay = if stride == 1 && step.effect != Effect::Walk { 28 } else { 10 };
            }
            frame
        });
        walking.chain([Frame { items: self.ending(), delay: 300 }])
    }

    fn ending(&self) -> Vec<Item> {
        let (map, route) = (self.scene.map, self.scene.route);
        let text = match route.map(Route::counts) {
            Some(counts) => format!(
                "cost {} · {}{}",
                counts.cost,
                counted(counts.steps as usize, "step", "steps"),
                efforts(counts.breaks as usize, counts.pushes as usize)
            ),
            None => format!("{}×{} cells", map.rows(), map.cols()),
        };
        let mut items = self.overlay(&self.outcome, &self.path, &text);
        items.push(self.plan.stamps(Icon::End, self.scene.open_end()));
        items
    }

    /// Everything over the ground, once the walker has come along `path`.
    fn overlay(&self, changes: &Changes, path: &[Pos], text: &str) -> Vec<Item> {
        let (scene, plan) = (self.scene, &self.plan);
        let mut items = vec![caption(text, self.caption)];
        if plan.is_detailed() {
            let gap = Outline::tile(0.96 * plan.cell, 0.14 * plan.cell);
            let gap = gap.fill(colour::BREAK.mix(colour::FLOOR, 0.8));
            let cells = changes.broken.iter().map(|&at| plan.centre(at));
            items.push(Item::Stamps(vec![gap], cells.collect()));
        }
        items.extend(changes.hauls.iter().map(|haul| self.pen.haul(haul)));
        items.push(plan.stamps(Icon::Target, scene.targets()));
        items.push(plan.stamps(Icon::RockOrigin, changes.origins()));
        items.extend(self.pen.route(path));
        items.push(plan.stamps(Icon::Broken, changes.broken.iter().copied()));
        items.push(plan.stamps(Icon::Start, scene.starts()));
        items.push(plan.stamps(Icon::Goal, scene.goals()));
        let yet_to_move = self.outcome.origins().skip(changes.hauls.len());
        items.push(plan.stamps(Icon::Rock, changes.moved_rocks().chain(yet_to_move)));
        items
    }
}

/// The icons that the scene's picture uses.
fn key(scene: &Scene) -> BTreeSet<Icon> {
    let counts = scene.route.map(Route::counts).unwrap_or_default();
    let uses = [
        (Icon::Start, scene.starts().next().is_some()),
        (Icon::Goal, scene.goals().next().is_some()),
        (Icon::Target, scene.targets().next().is_some()),
        (Icon::End, scene.open_end().is_some()),
        (Icon::Route, counts.steps > 0),
        (Icon::Broken, counts.breaks > 0),
        (Icon::RockOrigin, counts.pushes > 0),
        (Icon::Cost, scene.map.is_weighted()),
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
