//! Cheapest costs: list every walker and every choice, and run Dijkstra's search over the list.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use runepath::Cell;
use rustc_hash::FxHashMap;

use super::walk::{Rulebook, Walker};

/// The least cost of each cell in reading order; infinite where there is none.
pub type Costs = Vec<f64>;

/// For each walker, the walkers that one choice makes of it, and what that pays.
type Edges = Vec<Vec<(usize, f64)>>;

impl Rulebook<'_> {
    /// For each start, the cheapest route from it that may end on each cell.
    pub fn costs_from_each(&self, starts: &[Cell]) -> Vec<Costs> {
        let (walkers, edges) = self.explore(starts);
        let ends = self.ends(&walkers);
        let costs_from = |start| {
            let (paid, mut costs) = (dijkstra(&edges, [start]), self.no_costs());
            for &end in &ends {
                let cost = &mut costs[self.world.index(walkers[end].cell)];
                *cost = cost.min(paid[end]);
            }
            costs
        };
        (0..starts.len()).map(costs_from).collect()
    }

    /// For each target, what a walker who starts on each cell pays to end there.
    pub fn costs_to_each(&self, targets: &[Cell]) -> Vec<Costs> {
        let ground = self.world.ground();
        let (walkers, edges) = self.explore(&ground);
        let mut reversed = vec![Vec::new(); edges.len()];
        for (from, edges) in edges.iter().enumerate() {
            edges.iter().for_each(|&(to, cost)| reversed[to].push((from, cost)));
        }
        let ends = self.ends(&walkers);
        let costs_to = |&target: &Cell| {
            let arrived = ends.iter().copied().filter(|&end| walkers[end].cell == target);
            let mut costs = self.no_costs();
            for (&start, paid) in ground.iter().zip(dijkstra(&reversed, arrived)) {
                costs[self.world.index(start)] = paid;
            }
            costs
        };
        targets.iter().map(costs_to).collect()
    }

    pub fn no_costs(&self) -> Costs {
        vec![f64::INFINITY; self.world.spots.len()]
    }

    fn ends(&self, walkers: &[Walker]) -> Vec<usize> {
        (0..walkers.len()).filter(|&number| self.may_end(walkers[number])).collect()
    }

    /// Every walker that can come of these starts. The starts come first, in order.
    fn explore(&self, starts: &[Cell]) -> (Vec<Walker>, Edges) {
        let mut walkers: Vec<Walker> = starts.iter().map(|&cell| self.start(cell)).collect();
        let (mut numbers, mut edges) = (FxHashMap::default(), Edges::new());
        while let Some(&walker) = walkers.get(edges.len()) {
            let mut number = |then| {
                *numbers.entry(then).or_insert_with(|| {
                    walkers.push(then);
                    walkers.len() - 1
                })
            };
            edges
                .push(self.choices(walker).iter().map(|it| (number(it.then), it.cost())).collect());
        }
        (walkers, edges)
    }
}

fn dijkstra(edges: &Edges, seeds: impl IntoIterator<Item = usize>) -> Vec<f64> {
    let mut paid = vec![f64::INFINITY; edges.len()];
    // Floats that are not negative have the order of their bits.
    let mut queue: BinaryHeap<_> = seeds.into_iter().map(|seed| Reverse((0, seed))).collect();
    while let Some(Reverse((bits, from))) = queue.pop() {
        if paid[from].is_infinite() {
            paid[from] = f64::from_bits(bits);
            for &(to, cost) in edges[from].iter().filter(|edge| paid[edge.0].is_infinite()) {
                queue.push(Reverse(((paid[from] + cost).to_bits(), to)));
            }
        }
    }
    paid
}
