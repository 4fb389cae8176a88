//! The rules as one would first write them: a matrix, walked square by square.

use spielwerk_games::{Rng, options::Settings};

/// What a piece becomes once it has been jumped. It blocks the way until the move is over.
const TAKEN: i32 = 9;

/// 1 and 2 are Black's men and kings, and White's are negative.
#[derive(Clone)]
pub(crate) struct Board<'a> {
    rules: &'a Settings,
    cells: Vec<Vec<i32>>,
    /// 1 for Black, who moves down the rows.
    side: i32,
}

type Square = (i32, i32);

/// One way to make a move.
#[derive(Clone)]
pub(crate) struct Route<'a> {
    path: Vec<Square>,
    /// Each victim's square, and whether it is a king.
    victims: Vec<(Square, bool)>,
    pub(crate) after: Board<'a>,
}

impl Route<'_> {
    pub(crate) fn text(&self) -> String {
        let sign = match () {
            () if self.victims.is_empty() => "-",
            () if self.after.rules["variant"] == "russian" => ":",
            () => "x",
        };
        Vec::from_iter(self.path.iter().map(|&square| self.after.name(square))).join(sign)
    }

    /// What two routes share if they are the same move.
    pub(crate) fn result(&self) -> (Square, Square, String) {
        (self.path[0], self.path[self.path.len() - 1], self.after.fen())
    }
}

impl<'a> Board<'a> {
    /// `rules` has every option.
    pub(crate) fn random(rules: &'a Settings, density: f64, rng: &mut Rng) -> Self {
        let order = rules["order"].as_u64().unwrap() as usize;
        let mut board = Self { rules, cells: vec![vec![0; 2 * order]; 2 * order], side: [1, -1][rng.below(2)] };
        let (mut left, bias) = ([order * order - order; 2], rng.unit());
        for (row, column) in board.squares() {
            let color = usize::from(rng.unit() < bias);
            if rng.unit() < density && left[color] > 0 {
                left[color] -= 1;
                let sign = [1, -1][color];
                board.set((row, column), sign * if rng.below(3) == 0 || row == board.far_row(sign) { 2 } else { 1 });
            }
        }
        board
    }

    fn size(&self) -> i32 {
        self.cells.len() as i32
    }

    fn squares(&self) -> Vec<Square> {
        let dark = i32::from(self.rules["variant"] != "italian");
        let all = (0..self.size()).flat_map(|row| (0..self.size()).map(move |column| (row, column)));
        all.filter(|(row, column)| (row + column) % 2 == dark).collect()
    }

    fn far_row(&self, sign: i32) -> i32 {
        if sign > 0 { self.size() - 1 } else { 0 }
    }

    fn get(&self, (row, column): Square) -> Option<i32> {
        self.cells.get(row as usize)?.get(column as usize).copied()
    }

    fn set(&mut self, (row, column): Square, piece: i32) {
        self.cells[row as usize][column as usize] = piece;
    }

    fn name(&self, (row, column): Square) -> String {
        match self.rules["notation"] == "algebraic" {
            true => format!("{}{}", char::from(b'a' + column as u8), self.size() - row),
            false => (row * self.size() / 2 + column / 2 + 1).to_string(),
        }
    }

    pub(crate) fn fen(&self) -> String {
        let list = |sign: i32| {
            let own = self.squares().into_iter().filter(|&square| self.get(square).unwrap() * sign > 0);
            let item =
                |square| format!("{}{}", if self.get(square) == Some(2 * sign) { "K" } else { "" }, self.name(square));
            Vec::from_iter(own.map(item)).join(",")
        };
        format!("{}:W{}:B{}", if self.side > 0 { "B" } else { "W" }, list(-1), list(1))
    }

    fn is_king(&self, square: Square) -> bool {
        self.get(square) == Some(2 * self.side)
    }

    fn directions(&self, from: Square, captures: bool) -> Vec<Square> {
        let any_way = self.is_king(from) || captures && self.rules["backward_captures"] == true;
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter(|&(rows, _)| any_way || rows == self.side).collect()
    }

    /// The empty squares in a row beyond a square, or just the first.
    fn free_run(&self, (row, column): Square, (rows, columns): Square, is_long: bool) -> Vec<Square> {
        let squares = (1..=if is_long { self.size() } else { 1 }).map(|at| (row + at * rows, column + at * columns));
        squares.take_while(|&square| self.get(square) == Some(0)).collect()
    }

    fn moved(&self, from: Square, to: Square) -> Self {
        let mut after = self.clone();
        after.set(from, 0);
        after.set(to, self.get(from).unwrap());
        after
    }

    fn jumps(&self, from: Square) -> Vec<Route<'a>> {
        let (is_king, mut found) = (self.is_king(from), Vec::new());
        let flies = is_king && self.rules["flying_kings"] == true;
        for direction in self.directions(from, true) {
            let before = self.free_run(from, direction, true).last().copied().filter(|_| flies).unwrap_or(from);
            let over = (before.0 + direction.0, before.1 + direction.1);
            let takes_king = self.get(over) == Some(-2 * self.side);
            if self.get(over) != Some(-self.side)
                && !(takes_king && (is_king || self.rules["men_capture_kings"] == true))
            {
                continue;
            }
            let (mut going_on, mut ending) = (Vec::new(), Vec::new());
            for to in self.free_run(over, direction, flies && self.rules["land_behind"] == false) {
                let (mut after, arrives) = (self.moved(from, to), !is_king && to.0 == self.far_row(self.side));
                after.set(over, TAKEN);
                if arrives && self.rules["crowning"] == "passing" {
                    after.set(to, 2 * self.side);
                }
                if !arrives || self.rules["crowning"] != "stop" {
                    going_on.extend(after.jumps(to));
                }
                ending.push(Route { path: vec![to], victims: Vec::new(), after });
            }
            for mut route in if going_on.is_empty() { ending } else { going_on } {
                route.path.insert(0, from);
                route.victims.insert(0, (over, takes_king));
                found.push(route);
            }
        }
        found
    }

    fn steps(&self, from: Square) -> Vec<Route<'a>> {
        let flies = self.is_king(from) && self.rules["flying_kings"] == true;
        let targets = self.directions(from, false).into_iter().flat_map(|way| self.free_run(from, way, flies));
        targets.map(|to| Route { path: vec![from, to], victims: Vec::new(), after: self.moved(from, to) }).collect()
    }

    fn priority(&self, route: &Route<'_>) -> (usize, bool, usize, Vec<bool>) {
        let (by_king, kings) = (self.is_king(route.path[0]), Vec::from_iter(route.victims.iter().map(|it| it.1)));
        match self.rules["capture_choice"].as_str().unwrap() {
            "free" => Default::default(),
            "king" => (0, by_king, 0, Vec::new()),
            "most" => (kings.len(), false, 0, Vec::new()),
            _ => (kings.len(), by_king, kings.iter().filter(|&&is_king| is_king).count(), kings),
        }
    }

    pub(crate) fn routes(&self) -> Vec<Route<'a>> {
        let own = || self.squares().into_iter().filter(|&square| self.get(square).unwrap() * self.side > 0);
        let mut routes = Vec::from_iter(own().flat_map(|from| self.jumps(from)));
        match routes.iter().map(|route| self.priority(route)).max() {
            Some(best) => routes.retain(|route| self.priority(route) == best),
            None => routes.extend(own().flat_map(|from| self.steps(from))),
        }
        for Route { path, victims, after } in &mut routes {
            victims.iter().for_each(|&(square, _)| after.set(square, 0));
            if let Some(&to) = path.last().filter(|to| to.0 == self.far_row(self.side)) {
                after.set(to, 2 * self.side);
            }
            after.side = -self.side;
        }
        routes
    }
}
