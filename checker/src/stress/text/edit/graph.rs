//! A graph in an input, and contracting some of its edges, which keeps it connected or a tree.

use std::collections::HashMap;
use std::ops::Range;

use super::list::{Strip, cut};
use super::page::{Change, Page, Span};

pub struct Graph {
    /// The number that announces the vertices, and its value.
    pub vertices: (Span, usize),
    /// A tree has none.
    pub edge_count: Option<Span>,
    /// One line for each, which begins with its two ends.
    pub lines: Range<usize>,
    /// Of each edge, counted from 0.
    pub ends: Vec<[usize; 2]>,
    /// What the input calls the first vertex: 0 or 1.
    pub first_label: usize,
    /// Each has an item for every vertex.
    pub values: Vec<Strip>,
}

impl Graph {
    /// Merges the ends of each edge in `chunk`, and drops the loops and double edges that arise.
    pub fn contracted(&self, chunk: Range<usize>, page: &Page) -> Option<Vec<Change>> {
        let leaders = self.leaders(chunk);
        let kept: Vec<usize> = (0..leaders.len()).filter(|&own| leaders[own] == own).collect();
        if kept.len() == leaders.len() {
            return None;
        }
        let mut changes = vec![(self.vertices.0.clone(), kept.len().to_string())];
        let (mut first_between, mut edges) = (HashMap::new(), 0);
        let unordered = |[from, to]: [usize; 2]| [from.min(to), from.max(to)];
        for (line, &old) in page.lines[self.lines.clone()].iter().zip(&self.ends) {
            let new = old.map(|end| kept.partition_point(|&other| other < leaders[end]));
            let first = *first_between.entry(unordered(new)).or_insert(unordered(old));
            if first != unordered(old) || (new[0] == new[1] && old[0] != old[1]) {
                changes.push((line.span.clone(), String::new()));
            } else {
                let labels = new.map(|end| (end + self.first_label).to_string());
                changes.extend(line.tokens.iter().cloned().zip(labels));
                edges += 1;
            }
        }
        changes.extend(self.edge_count.clone().map(|count| (count, edges.to_string())));
        changes.extend(self.merged_values(&leaders, &kept, page));
        Some(changes)
    }

    /// Merged vertices have the values of the one with most edges, so that a leaf simply goes.
    fn merged_values(&self, leaders: &[usize], kept: &[usize], page: &Page) -> Vec<Change> {
        let mut degrees = vec![0; leaders.len()];
        self.ends.as_flattened().iter().for_each(|&end| degrees[end] += 1);
        let mut donors: Vec<usize> = (0..leaders.len()).collect();
        for (vertex, &leader) in leaders.iter().enumerate() {
            if degrees[vertex] > degrees[donors[leader]] {
                donors[leader] = vertex;
            }
        }
        let bounds = kept.iter().skip(1).copied().chain([leaders.len()]);
        let mut changes = Vec::new();
        for (&vertex, next) in kept.iter().zip(bounds) {
            for strip in &self.values {
                let value = page.word(&strip[donors[vertex]]);
                changes.extend(value.map(|value| (strip[vertex].clone(), value.to_owned())));
                let gap = Some(vertex + 1..next).filter(|gap| !gap.is_empty());
                changes.extend(gap.map(|gap| (cut(strip, &gap), String::new())));
            }
        }
        changes
    }

    /// For each vertex, the least one that it is merged with.
    fn leaders(&self, chunk: Range<usize>) -> Vec<usize> {
        let mut leaders: Vec<usize> = (0..self.vertices.1).collect();
        for ends in &self.ends[chunk] {
            let [one, other] = ends.map(|mut vertex| {
                while leaders[vertex] != vertex {
                    leaders[vertex] = leaders[leaders[vertex]];
                    vertex = leaders[vertex];
                }
                vertex
            });
            leaders[one.max(other)] = one.min(other);
        }
        for vertex in 0..leaders.len() {
            leaders[vertex] = leaders[leaders[vertex]];
        }
        leaders
    }
}
