//! The optimal mix in a small symmetric zero-sum game, by the simplex method.

use crate::Control;

const TOLERANCE: f64 = 1e-10;
/// A bound on pivots per strategy, many times what is needed, so that cycling on rounding errors cannot hang.
const PIVOTS_PER_STRATEGY: usize = 50;

/// `points[i][j]` is what strategy i expects against j, from 0 to 2. Returns the weights, or `None` on a stop.
///
/// With every payoff raised by 1 to make it positive, the mix is the largest y >= 0 against which no row gets more
/// than 1, scaled to a sum of 1.
pub(super) fn optimal_mix(points: &[Vec<f64>], control: Control) -> Option<Vec<f64>> {
    let size = points.len();
    // The last column holds the basic variables' values, and the last row the costs.
    let mut tableau: Vec<Vec<f64>> =
        points.iter().map(|row| row.iter().map(|p| p + 1.0).chain([1.0]).collect()).collect();
    tableau.push((0..size).map(|_| -1.0).chain([0.0]).collect());
    // The strategy that each row and column stands for; `None` is a slack variable.
    let mut basic = vec![None; size];
    let mut free: Vec<_> = (0..size).map(Some).collect();
    for _ in 0..PIVOTS_PER_STRATEGY * size {
        if control.stopped() {
            return None;
        }
        let Some(column) = steepest_column(&tableau) else { break };
        let Some(row) = limiting_row(&tableau, column) else { break };
        pivot(&mut tableau, row, column);
        std::mem::swap(&mut basic[row], &mut free[column]);
    }
    let mut weights = vec![0.0; size];
    for (strategy, row) in basic.into_iter().zip(&tableau) {
        if let Some(strategy) = strategy.filter(|_| row[size] > TOLERANCE) {
            weights[strategy] = row[size];
        }
    }
    let total: f64 = weights.iter().sum();
    Some(weights.iter().map(|weight| weight / total).collect())
}

fn steepest_column(tableau: &[Vec<f64>]) -> Option<usize> {
    let (costs, rows) = tableau.split_last()?;
    let mut lengths = vec![1.0; rows.len()];
    for row in rows {
        lengths.iter_mut().zip(row).for_each(|(length, entry)| *length += entry * entry);
    }
    let slope = |column: usize| costs[column] * costs[column] / lengths[column];
    (0..rows.len()).filter(|&column| costs[column] < -TOLERANCE).max_by(|&a, &b| slope(a).total_cmp(&slope(b)))
}

/// Harris's ratio test: of the rows that limit the step about equally, the one with the largest, safest pivot.
fn limiting_row(tableau: &[Vec<f64>], column: usize) -> Option<usize> {
    let size = tableau.len() - 1;
    let rows = (0..size).filter(|&row| tableau[row][column] > TOLERANCE);
    let step = |row: usize, slack: f64| (tableau[row][size].max(0.0) + slack) / tableau[row][column];
    let longest = rows.clone().map(|row| step(row, 1e-12)).fold(f64::INFINITY, f64::min);
    rows.filter(|&row| step(row, 0.0) <= longest).max_by(|&a, &b| tableau[a][column].total_cmp(&tableau[b][column]))
}

fn pivot(tableau: &mut [Vec<f64>], row: usize, column: usize) {
    let mut pivot_row = std::mem::take(&mut tableau[row]);
    let pivot = std::mem::replace(&mut pivot_row[column], 1.0);
    pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
    for other in tableau.iter_mut().filter(|other| !other.is_empty()) {
        let factor = std::mem::take(&mut other[column]);
        other.iter_mut().zip(&pivot_row).for_each(|(entry, step)| *entry -= factor * step);
    }
    tableau[row] = pivot_row;
}
