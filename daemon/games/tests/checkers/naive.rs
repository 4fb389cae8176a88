//! The rules as one would first write them: a matrix, walked square by square.

use spielwerk_games::Rng;

/// 1 and 2 are Black's men and kings, and White's are negative.
#[derive(Clone)]
pub(crate) struct Board {
    cells: Vec<Vec<i32>>,
    /// 1 for Black, who moves down the rows.
    side: i32,
}

type Square = (i32, i32);

impl Board {
    pub(crate) fn random(order: usize, density: f64, rng: &mut Rng) -> Self {
        let size = 2 * order;
        let mut board = Self { cells: vec![vec![0; size]; size], side: [1, -1][rng.below(2)] };
        let mut left = [order * order - order; 2];
        for (row, column) in board.squares() {
            let color = rng.below(2);
            if rng.unit() < density && left[color] > 0 {
                left[color] -= 1;
                let sign = [1, -1][color];
                board.set((row, column), sign * if rng.below(3) == 0 || row == board.far_row(sign) { 2 } else { 1 });
            }
        }
        board
    }

    fn squares(&self) -> Vec<Square> {
        let size = self.cells.len() as i32;
        (0..size)
            .flat_map(|row| (0..size).map(move |column| (row, column)))
            .filter(|(row, column)| (row + column) % 2 == 1)
            .collect()
    }

    fn far_row(&self, sign: i32) -> i32 {
        if sign > 0 { self.cells.len() as i32 - 1 } else { 0 }
    }

    fn get(&self, (row, column): Square) -> Option<i32> {
        self.cells.get(row as usize)?.get(column as usize).copied()
    }

    fn set(&mut self, (row, column): Square, piece: i32) {
        self.cells[row as usize][column as usize] = piece;
    }

    fn number(&self, (row, column): Square) -> i32 {
        row * self.cells.len() as i32 / 2 + column / 2 + 1
    }

    pub(crate) fn fen(&self) -> String {
        let list = |sign: i32| {
            let own = self.squares().into_iter().filter(|&square| self.get(square).unwrap() * sign > 0);
            own.map(|square| {
                format!("{}{}", if self.get(square) == Some(2 * sign) { "K" } else { "" }, self.number(square))
            })
            .collect::<Vec<_>>()
            .join(",")
        };
        format!("{}:W{}:B{}", if self.side > 0 { "B" } else { "W" }, list(-1), list(1))
    }

    fn directions(&self, from: Square) -> Vec<Square> {
        let all = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
        all.filter(|&(rows, _)| {
            self.get(from) == Some(2 * self.side) || self.get(from) == Some(self.side) && rows == self.side
        })
        .collect()
    }

    /// Also says whether that crowned a man.
    fn moved(&self, from: Square, to: Square) -> (Self, bool) {
        let (mut after, piece) = (self.clone(), self.get(from).unwrap());
        let crowns = piece == self.side && to.0 == self.far_row(self.side);
        after.set(from, 0);
        after.set(to, if crowns { 2 * piece } else { piece });
        (after, crowns)
    }

    fn jumps(&self, from: Square) -> Vec<(String, Self)> {
        let mut found = Vec::new();
        for (rows, columns) in self.directions(from) {
            let (over, to) = ((from.0 + rows, from.1 + columns), (from.0 + 2 * rows, from.1 + 2 * columns));
            if self.get(over).is_some_and(|piece| piece * self.side < 0) && self.get(to) == Some(0) {
                let (mut after, crowned) = self.moved(from, to);
                after.set(over, 0);
                let mut further = if crowned { Vec::new() } else { after.jumps(to) };
                if further.is_empty() {
                    further.push((self.number(to).to_string(), after));
                }
                found.extend(further.into_iter().map(|(rest, after)| (format!("{}x{rest}", self.number(from)), after)));
            }
        }
        found
    }

    fn steps(&self, from: Square) -> Vec<(String, Self)> {
        let targets = self.directions(from).into_iter().map(|(rows, columns)| (from.0 + rows, from.1 + columns));
        let free = targets.filter(|&to| self.get(to) == Some(0));
        free.map(|to| (format!("{}-{}", self.number(from), self.number(to)), self.moved(from, to).0)).collect()
    }

    pub(crate) fn moves(&self) -> Vec<(String, Self)> {
        let mut moves: Vec<_> = self.squares().into_iter().flat_map(|from| self.jumps(from)).collect();
        if moves.is_empty() {
            moves = self.squares().into_iter().flat_map(|from| self.steps(from)).collect();
        }
        moves.iter_mut().for_each(|(_, after)| after.side = -self.side);
        moves
    }
}
