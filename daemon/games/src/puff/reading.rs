//! Reading a play as people write it, and saying which rule it breaks.

use super::{
    Move, Position, Puff,
    hand::{Hand, Play},
    rules::Order,
    step::{Cursor, Step},
    stones::{BAR, OFF, descending, point_name, read_point},
};
use crate::{Color, MoveFault, text::excerpt};

const FORM: &str = "a play is written like bar/22 13/8* or 6/off, or pass";

/// One stone's way as it was written, which may take several dice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) from: u8,
    to: u8,
    marked_as_hit: bool,
}

/// Reads `24/18*/13 8/5(2)` as four legs.
pub(super) fn legs(text: &str) -> Result<Vec<Leg>, String> {
    let mut legs = Vec::new();
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    for word in words.filter(|_| !text.eq_ignore_ascii_case("pass")) {
        let (way, times, mark) = match word.split_once('(').map(|(way, rest)| (way, rest.split_once(')'))) {
            None => (word, 1, false),
            Some((way, Some((times, mark @ ("" | "*"))))) => {
                (way, times.parse().ok().filter(|times| (1..=4).contains(times)).ok_or(FORM)?, mark == "*")
            }
            Some(_) => return Err(FORM.to_owned()),
        };
        let stops: Vec<&str> = way.split(['/', '-']).take(6).collect();
        if stops.len() < 2 {
            return Err(FORM.to_owned());
        }
        let point = |stop: &str| {
            let name = stop.trim_end_matches('*');
            read_point(name).ok_or_else(|| format!("a point is bar, 1 to 24 or off, not {}", excerpt(name)))
        };
        for pair in stops.windows(2) {
            let (from, to) = (point(pair[0])?, point(pair[1])?);
            if to >= from {
                return Err("stones move from the bar through 24 down to 1, in the mover's own numbering".to_owned());
            }
            legs.extend(std::iter::repeat_n(Leg { from, to, marked_as_hit: mark || pair[1].ends_with('*') }, times));
        }
        if legs.len() > 4 {
            return Err("no play has more than four steps".to_owned());
        }
    }
    Ok(legs)
}

/// A way to make the written legs with the dice.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub(super) cursor: Cursor,
    /// Whether it hits on a point that the text leaves out.
    hits_unseen: bool,
}

/// Reads plays in one position.
pub(super) struct Reader<'a> {
    game: &'a Puff,
    side: Color,
    root: Cursor,
    hand: Hand,
    legal: &'a [Move],
}

/// The routes that were found, and the furthest point that the search reached with the leg that was due there.
struct Search {
    routes: Vec<Route>,
    furthest: Option<(Cursor, Leg)>,
}

impl<'a> Reader<'a> {
    /// `None` unless dice are to be played.
    pub(super) fn new(game: &'a Puff, position: &Position, legal: &'a [Move]) -> Option<Self> {
        Some(Self { game, side: position.side, root: Cursor::new(position.board), hand: game.hand(position)?, legal })
    }

    pub(super) fn find(&self, legs: &[Leg]) -> Result<usize, MoveFault> {
        let routes = self.routes(legs, |cursor| self.index(cursor).is_some())?;
        let mut fits: Vec<usize> = routes.iter().filter_map(|route| self.index(&route.cursor)).collect();
        fits.sort_unstable();
        fits.dedup();
        MoveFault::unless_unique(fits, || unreachable!("only routes to a legal play are kept"))
    }

    /// The index of the legal play that ends here.
    pub(super) fn index(&self, cursor: &Cursor) -> Option<usize> {
        let Play { board, earns_more, .. } = self.hand.play(cursor);
        self.legal
            .iter()
            .position(|mv| matches!(mv, Move::Play(it) if it.board == board && it.earns_more == earns_more))
    }

    pub(super) fn can_finish(&self, cursor: &Cursor) -> bool {
        self.next_steps(cursor).any(|step| self.can_finish(&self.after(cursor, step))) || self.index(cursor).is_some()
    }

    pub(super) fn after(&self, cursor: &Cursor, step: Step) -> Cursor {
        cursor.after(self.game.options(), step)
    }

    pub(super) fn next_steps(&self, cursor: &Cursor) -> impl Iterator<Item = Step> {
        let mut dice = self.hand.left(cursor.steps);
        dice.dedup();
        dice.truncate(if self.hand.order == Order::LowFirst { 1 } else { 2 });
        let rules = self.game.options();
        dice.into_iter().flat_map(move |die| descending(cursor.sources(rules, die)).map(move |from| Step { from, die }))
    }

    /// The plainest `wanted` routes: with no hit that the text leaves out if possible, then with the fewest dice.
    pub(super) fn routes(&self, legs: &[Leg], wanted: impl Fn(&Cursor) -> bool) -> Result<Vec<Route>, MoveFault> {
        let mut search = Search { routes: Vec::new(), furthest: None };
        self.follow(Route { cursor: self.root, hits_unseen: false }, legs, 0, &mut search);
        let (mut routes, unwanted): (Vec<Route>, _) =
            search.routes.into_iter().partition(|route| wanted(&route.cursor));
        let plainness = |route: &Route| (route.hits_unseen, route.cursor.steps.len());
        let Some(plainest) = routes.iter().map(plainness).min() else {
            return Err(MoveFault::Illegal(match (unwanted.iter().min_by_key(|r| plainness(r)), search.furthest) {
                (Some(route), _) => self.why_unfinished(&route.cursor),
                (None, Some((cursor, leg))) => self.why_impossible(&cursor, leg),
                (None, None) => unreachable!("a search without a route has met a leg"),
            }));
        };
        routes.retain(|route| plainness(route) == plainest);
        match legs.iter().find(|leg| leg.marked_as_hit && routes.iter().all(|route| !self.hits_on(route, leg.to))) {
            Some(leg) => Err(MoveFault::Illegal(format!("there is no stone to hit on {}", point_name(leg.to)))),
            None => Ok(routes),
        }
    }

    /// Legs begin in their written order, and the first `begun` have. They may end in any: in `8/off(2)` both stones
    /// come home before one leaves.
    fn follow(&self, route: Route, legs: &[Leg], begun: usize, search: &mut Search) {
        let Some(&due) = legs.first() else { return search.routes.push(route) };
        let Hand { high, low, .. } = self.hand;
        // A leg that no dice add up to is explained where it begins, not where some die has taken it.
        let is_on_course = begun == 0 || due.to == OFF || high == low && (due.from - due.to) % high == 0;
        if is_on_course && search.furthest.is_none_or(|(cursor, _)| cursor.steps.len() < route.cursor.steps.len()) {
            search.furthest = Some((route.cursor, due));
        }
        for (index, leg) in legs.iter().enumerate().take(begun + 1) {
            for step in self.next_steps(&route.cursor).filter(|step| step.from == leg.from && step.to() >= leg.to) {
                let arrives = step.to() == leg.to;
                let mut rest = legs.to_vec();
                rest[index].from = step.to();
                rest.retain(|leg| leg.from != leg.to);
                let hits_unseen = route.hits_unseen || !arrives && route.cursor.hits(step);
                let next = Route { cursor: self.after(&route.cursor, step), hits_unseen };
                self.follow(next, &rest, begun.max(index + 1) - usize::from(arrives), search);
            }
        }
    }

    fn hits_on(&self, route: &Route, point: u8) -> bool {
        self.game.trace(self.root.board, route.cursor.steps).any(|(step, hits)| hits && step.to() == point)
    }

    fn why_unfinished(&self, cursor: &Cursor) -> String {
        let longest =
            self.legal.iter().filter_map(|mv| if let Move::Play(play) = mv { Some(play.steps.len()) } else { None });
        match self.next_steps(cursor).next() {
            Some(step) => format!("the {} can still be played, and a playable die may not be left unused", step.die),
            None if longest.max() > Some(cursor.steps.len()) => {
                "another play uses more of the dice, and as many as possible must be played".to_owned()
            }
            None => format!("only one die can be played, so it must be the higher one, the {}", self.hand.high),
        }
    }

    fn why_impossible(&self, cursor: &Cursor, Leg { from, to, .. }: Leg) -> String {
        let (side, rules, left) = (self.side, self.game.options(), self.hand.left(cursor.steps));
        let is_blocked = |point: u8| cursor.blocked >> point & 1 != 0;
        let blocked = |point: u8| format!("{} blocks {point} with two stones or more", !side);
        let Some(&next) = left.first() else {
            return format!("it goes further than {} dice allow", self.hand.count);
        };
        let is_ordered = self.hand.order == Order::LowFirst && left.len() == 2 && next != self.hand.high;
        let takes_high = from.saturating_sub(self.hand.high) == to && from.saturating_sub(next) != to;
        let stuck = |die: u8| cursor.sources(rules, die) == 0;
        if cursor.board.own.on(from) == 0 {
            format!("{side} has no stone on {}", if from == BAR { "the bar".to_owned() } else { from.to_string() })
        } else if cursor.is_waiting() && from != BAR {
            format!("{side} must enter every stone from the bar first")
        } else if is_ordered && takes_high {
            let lost = if stuck(next) { ", and since it cannot be, the higher is lost" } else { "" };
            format!("under `order: low_first` the lower die, the {next}, is played first{lost}")
        } else if is_blocked(to) {
            blocked(to)
        } else if to == OFF && !cursor.may_bear_off(rules) {
            format!("{side} may bear off only with every stone on points 1 to 6")
        } else if to == OFF && left.iter().any(|&die| die > from) {
            "under `overshoot: rearmost` only the rearmost stone may leave with too high a die".to_owned()
        } else if from > next && from - to > next && is_blocked(from - next) {
            blocked(from - next)
        } else {
            let dice: Vec<String> = left.iter().map(u8::to_string).collect();
            format!("no die that is left ({}) leads from {} to {}", dice.join(", "), point_name(from), point_name(to))
        }
    }
}
