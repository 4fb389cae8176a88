//! The search tree. All values are White's, in points.
//!
//! A node has two: the mean of its playouts, and the minimax value of the evaluations at the edge below it. The second
//! sees a refutation at once, where a mean would take long to turn.

use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use spielwerk_bot::{Line, Player, Turn};

use crate::estimate::{Estimate, draw};

/// The minimax value's share in a node's worth, if values come from an evaluation rather than from random games.
const MINIMAX_SHARE: f32 = 0.6;
/// Two turns of a dice game with the cube fit into so many plies.
const REUSE_PLIES: u32 = 8;

#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    /// Its children lie side by side. It has none before its first visit.
    first: u32,
    count: u32,
    visits: u32,
    mean: f32,
    minimax: f32,
    probability: f32,
    /// The threads that are below it now.
    visitors: u16,
    turn: Turn,
}

impl Node {
    fn new((probability, value): (f32, f32)) -> Self {
        let turn = Turn::Over;
        Self { hash: 0, first: 0, count: 0, visits: 0, mean: value, minimax: value, probability, visitors: 0, turn }
    }

    fn children(&self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }
}

/// One move down: the child's index for the cursor, and its place in the tree.
pub(crate) struct Step {
    pub(crate) child: usize,
    node: usize,
}

/// What a playout has found at the end of its path.
pub(crate) struct Leaf {
    pub(crate) turn: Turn,
    pub(crate) hash: u64,
    pub(crate) outcome: f32,
    /// The probability and the value of each.
    pub(crate) children: Vec<(f32, f32)>,
}

pub(crate) struct Tree {
    /// The root is the first.
    nodes: Vec<Node>,
    room: usize,
    exploration: f32,
    minimax_share: f32,
}

impl Tree {
    pub(crate) fn new(bytes: usize, exploration: f32, estimate: Estimate) -> Self {
        // A third of the memory is for the copy that pruning makes.
        let room = (bytes / size_of::<Node>() * 2 / 3).clamp(1 << 12, 1 << 31);
        // Random games are noisy, and the best of noise means nothing.
        let (exploration, minimax_share) =
            if estimate == Estimate::RandomGame { (2.0 * exploration, 0.0) } else { (exploration, MINIMAX_SHARE) };
        Self { nodes: vec![Node::new((1.0, 0.0))], room, exploration, minimax_share }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.nodes.len() >= self.room + self.nodes[0].count as usize
    }

    pub(crate) fn descend(&mut self, path: &mut Vec<Step>, rng: &mut Xoshiro256PlusPlus) {
        path.clear();
        let mut parent = self.nodes[0];
        while parent.count > 0 {
            let children = &self.nodes[parent.children()];
            let child = match parent.turn {
                Turn::Player(player) => self.most_promising(&parent, player),
                _ => draw(children.iter().map(|child| child.probability), rng),
            };
            let node = parent.first as usize + child;
            self.nodes[node].visitors += 1;
            path.push(Step { child, node });
            parent = self.nodes[node];
        }
    }

    fn most_promising(&self, parent: &Node, player: Player) -> usize {
        // The cube raises what is at stake, and with it the doubt.
        let doubt = self.exploration * parent.mean.abs().max(1.0) * (parent.visits as f32 + 1.0).ln().sqrt();
        let promise = |child: &Node| {
            // Other threads count as visits that went badly, which spreads them over the tree.
            let (visitors, tries) = (f32::from(child.visitors), child.visits as f32 + 1.0);
            self.worth(child, player) + doubt / (tries + visitors).sqrt() - visitors / (tries + visitors)
        };
        let promises = self.nodes[parent.children()].iter().map(promise).enumerate();
        promises.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |(child, _)| child)
    }

    fn worth(&self, node: &Node, player: Player) -> f32 {
        let worth = node.mean + self.minimax_share * (node.minimax - node.mean);
        if player == Player::White { worth } else { -worth }
    }

    pub(crate) fn back_up(&mut self, path: &[Step], Leaf { turn, hash, outcome, children }: Leaf) {
        let (leaf, first) = (path.last().map_or(0, |step| step.node), self.nodes.len() as u32);
        // Another thread may have been quicker.
        if self.nodes[leaf].count == 0 {
            let count = children.len() as u32;
            self.nodes[leaf] = Node { hash, first, count, turn, minimax: outcome, ..self.nodes[leaf] };
            self.nodes.extend(children.into_iter().map(Node::new));
        }
        let value = self.minimax(&self.nodes[leaf]);
        for index in path.iter().rev().map(|step| step.node).chain([0]) {
            let minimax = self.minimax(&self.nodes[index]);
            let node = &mut self.nodes[index];
            node.visitors = node.visitors.saturating_sub(1);
            node.visits = node.visits.saturating_add(1);
            node.mean += (value - node.mean) / node.visits as f32;
            node.minimax = minimax;
        }
    }

    fn minimax(&self, node: &Node) -> f32 {
        let values = self.nodes[node.children()].iter().map(|child| child.probability * child.minimax);
        match node.turn {
            Turn::Player(Player::White) => values.fold(f32::MIN, f32::max),
            Turn::Player(Player::Black) => values.fold(f32::MAX, f32::min),
            Turn::Chance => values.sum(),
            Turn::Over => node.minimax,
        }
    }

    /// A node's children as their player ranks them: by their visits, and equals by their worth.
    fn ranking(&self, parent: &Node, player: Player) -> Vec<usize> {
        let children = &self.nodes[parent.children()];
        let mut ranking = Vec::from_iter(0..children.len());
        ranking.sort_by(|&a, &b| {
            let by_worth = || self.worth(&children[b], player).total_cmp(&self.worth(&children[a], player));
            children[b].visits.cmp(&children[a].visits).then_with(by_worth)
        });
        ranking
    }

    /// Each of the root's moves, best first, and what is expected after it up to the next throw.
    pub(crate) fn lines(&self, me: Player) -> impl Iterator<Item = Line> {
        self.ranking(&self.nodes[0], me).into_iter().map(move |child| {
            let mut node = &self.nodes[self.nodes[0].first as usize + child];
            let mut line = Line::new([child], self.worth(node, me).into());
            while let (Turn::Player(player), 1..) = (node.turn, node.count) {
                let child = self.ranking(node, player)[0];
                line.path.push(child);
                node = &self.nodes[node.first as usize + child];
            }
            line
        })
    }

    /// The part of the tree below a position that has since been reached.
    pub(crate) fn below(self, hash: u64, child_count: usize) -> Option<Self> {
        // A root with only some of its moves numbers them differently, so the old root itself never serves.
        let mut level = Vec::from_iter(self.nodes[0].children());
        for _ in 0..REUSE_PLIES {
            let fits =
                |&&index: &&usize| self.nodes[index].hash == hash && self.nodes[index].count as usize == child_count;
            if let Some(&root) = level.iter().filter(fits).max_by_key(|&&index| self.nodes[index].visits) {
                return Some(Self { nodes: self.copy(root, 0), ..self });
            }
            let expanded = |&index: &usize| self.nodes[index].count > 0;
            level = level.into_iter().flat_map(|index| self.nodes[index].children()).filter(expanded).collect();
        }
        None
    }

    /// Frees half of the room or more, by forgetting what lies below seldom visited nodes.
    pub(crate) fn prune(&mut self) {
        let kept = |visits: u32| -> usize {
            self.nodes[1..].iter().filter(|node| node.visits > visits).map(|node| node.count as usize).sum()
        };
        let few = (0..32).map(|power| 1 << power).find(|&visits| kept(visits) <= self.room / 2);
        self.nodes = self.copy(0, few.unwrap_or(u32::MAX));
    }

    /// The nodes from `root` down, without the children of any other node that has at most `few` visits.
    fn copy(&self, root: usize, few: u32) -> Vec<Node> {
        let (mut nodes, mut next) = (vec![self.nodes[root]], 0);
        while let Some(&node) = nodes.get(next) {
            let children = if next == 0 || node.visits > few { &self.nodes[node.children()] } else { &[] };
            (nodes[next].first, nodes[next].count) = (nodes.len() as u32, children.len() as u32);
            nodes.extend_from_slice(children);
            next += 1;
        }
        nodes
    }
}
