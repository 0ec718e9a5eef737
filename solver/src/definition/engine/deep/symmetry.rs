//! Mirror images and turns that change no distance, so that one table gives several bounds.

use super::points::Points;
use crate::definition::engine::machine::Machine;
use crate::definition::rules::{ANY, sorted_once};

const MOST_SYMMETRIES: usize = 48;
/// How often a step may be compared with another. A symmetry that is missed only costs speed.
const MOST_TRIES: usize = 3_000_000;

/// It takes each step to a step, and with a change of colours each goal to a goal.
pub(super) struct Symmetry {
    points: Vec<u8>,
    colours: [u8; 256],
    /// What each step becomes.
    pub steps: Vec<u16>,
}

impl Symmetry {
    /// Symmetries that move the steps in different ways. The identity is not among them.
    pub fn all(machine: &Machine, points: &Points) -> Vec<Self> {
        let goals = sorted_once(machine.goals.iter().map(|goal| points.colours(goal)).collect());
        let count = goals.first().map_or(0, Vec::len);
        let destinations = |step: &crate::definition::Step| {
            (0..count as u8).map(|point| step.destination(point)).collect()
        };
        let destinations: Vec<Vec<u8>> = points.steps.iter().map(destinations).collect();
        let mut finder = Finder {
            points,
            order: neighbours_first(count, &destinations),
            destinations,
            goals,
            images: vec![ANY; count],
            tries_left: MOST_TRIES,
            found: Vec::new(),
        };
        let steps = points.steps.len();
        if steps * steps < MOST_TRIES {
            finder.extend(0, &vec![(0..steps as u16).collect(); steps]);
        }
        finder.found
    }

    /// `None` only for a state that cannot be solved.
    pub fn image(&self, points: &Points, state: &[u8]) -> Option<Vec<u8>> {
        points.state(&self.recoloured(&points.colours(state)))
    }

    fn recoloured(&self, colours: &[u8]) -> Vec<u8> {
        let mut image = vec![0; colours.len()];
        for (&to, &colour) in self.points.iter().zip(colours) {
            image[usize::from(to)] = self.colours[usize::from(colour)];
        }
        image
    }
}

/// Each point comes soon after one that a step brings to it, so that a wrong choice shows early.
fn neighbours_first(count: usize, destinations: &[Vec<u8>]) -> Vec<u8> {
    let (mut order, mut next) = (Vec::new(), 0);
    for first in 0..count as u8 {
        let mut reached = vec![first];
        loop {
            for point in reached {
                if !order.contains(&point) {
                    order.push(point);
                }
            }
            let Some(&point) = order.get(next) else { break };
            reached = destinations.iter().map(|step| step[usize::from(point)]).collect();
            next += 1;
        }
    }
    order
}

/// Gives the points their images one by one, and keeps for each step those that it may still become.
struct Finder<'a> {
    points: &'a Points,
    order: Vec<u8>,
    /// By step, then point.
    destinations: Vec<Vec<u8>>,
    goals: Vec<Vec<u8>>,
    /// `ANY` where none is chosen yet.
    images: Vec<u8>,
    tries_left: usize,
    found: Vec<Symmetry>,
}

impl Finder<'_> {
    fn extend(&mut self, placed: usize, choices: &[Vec<u16>]) {
        let Some(&point) = self.order.get(placed) else {
            let symmetry = self.finish(choices);
            return self.found.extend(symmetry);
        };
        for image in 0..self.order.len() as u8 {
            if self.tries_left == 0 || self.found.len() + 1 == MOST_SYMMETRIES {
                return;
            }
            if self.images.contains(&image) {
                continue;
            }
            self.images[usize::from(point)] = image;
            if self.keeps_the_goal(placed)
                && let Some(left) = self.narrowed(choices, point)
            {
                self.extend(placed + 1, &left);
            }
            self.images[usize::from(point)] = ANY;
        }
    }

    /// Whether the colours so far can be renamed to match. Several goals are compared only at the end.
    fn keeps_the_goal(&self, placed: usize) -> bool {
        let [goal] = &self.goals[..] else { return true };
        let colours = |&point: &u8| {
            (goal[usize::from(point)], goal[usize::from(self.images[usize::from(point)])])
        };
        let (colour, image) = colours(&self.order[placed]);
        let earlier = self.order[..placed].iter().map(colours);
        earlier.chain([(ANY, ANY)]).all(|(one, other)| (one == colour) == (other == image))
    }

    fn narrowed(&mut self, choices: &[Vec<u16>], point: u8) -> Option<Vec<Vec<u16>>> {
        let (steps, image) = (&self.points.steps, self.images[usize::from(point)]);
        let is_guarded_at = |step: usize, point| steps[step].guard().map(|guard| guard.at == point);
        let mut narrowed = Vec::new();
        for (step, choices) in choices.iter().enumerate() {
            self.tries_left = self.tries_left.saturating_sub(choices.len() + 4);
            let onward = self.images[usize::from(self.destinations[step][usize::from(point)])];
            let before = self.images[usize::from(steps[step].source(point))];
            let fits = |&other: &u16| {
                let moves = &self.destinations[usize::from(other)];
                let goes_to = moves[usize::from(image)];
                (if onward == ANY { goes_to != image } else { goes_to == onward })
                    && (before == ANY || moves[usize::from(before)] == image)
                    && is_guarded_at(step, point) == is_guarded_at(other.into(), image)
            };
            let left: Vec<u16> = choices.iter().copied().filter(fits).collect();
            (!left.is_empty()).then(|| narrowed.push(left))?;
        }
        Some(narrowed)
    }

    fn finish(&self, choices: &[Vec<u16>]) -> Option<Symmetry> {
        let steps: Vec<u16> = choices.iter().map(|choices| choices[0]).collect();
        let is_identity = steps.iter().copied().eq(0..steps.len() as u16);
        if is_identity || self.found.iter().any(|known| known.steps == steps) {
            return None;
        }
        self.goals.iter().take(MOST_SYMMETRIES).find_map(|target| {
            let mut colours = std::array::from_fn(|colour| colour as u8);
            for (&colour, &image) in self.goals[0].iter().zip(&self.images) {
                colours[usize::from(colour)] = target[usize::from(image)];
            }
            let keeps = |colour: u8| colours[usize::from(colour)] == colour;
            let mut guards = self.points.steps.iter().filter_map(|step| step.guard());
            let is_renaming = sorted_once(colours.to_vec()).len() == colours.len()
                && keeps(ANY)
                && guards.all(|guard| keeps(guard.value));
            let symmetry = Symmetry { points: self.images.clone(), colours, steps: steps.clone() };
            let images = || self.goals.iter().map(|goal| symmetry.recoloured(goal)).collect();
            (is_renaming && sorted_once(images()) == self.goals).then_some(symmetry)
        })
    }
}
