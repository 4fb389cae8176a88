//! Shares of something that the whole daemon has only so much of.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

#[derive(Clone)]
pub struct Pool {
    capacity: usize,
    used: Arc<AtomicUsize>,
}

/// A share, which returns to its pool when it is dropped.
pub struct Lease {
    pool: Pool,
    amount: usize,
}

impl Pool {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { capacity, used: Arc::default() }
    }

    pub(crate) fn empty_lease(&self) -> Lease {
        Lease { pool: self.clone(), amount: 0 }
    }

    pub fn take(&self, amount: usize) -> Option<Lease> {
        let mut lease = self.empty_lease();
        lease.resize(amount).then_some(lease)
    }

    /// As much of `wanted` as is free.
    pub(crate) fn take_up_to(&self, wanted: usize) -> Lease {
        let granted = |used: usize| wanted.min(self.capacity.saturating_sub(used));
        let before = self.used.update(Relaxed, Relaxed, |used| used + granted(used));
        Lease { pool: self.clone(), amount: granted(before) }
    }

    /// For what is in memory already, and has to be counted whether it fits or not.
    pub(crate) fn overdraw(&self, amount: usize) -> Lease {
        self.used.fetch_add(amount, Relaxed);
        Lease { pool: self.clone(), amount }
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.used.load(Relaxed) >= self.capacity
    }
}

impl Lease {
    pub(crate) fn amount(&self) -> usize {
        self.amount
    }

    /// Says whether the pool had room. If not, the lease stays as it was.
    pub(crate) fn resize(&mut self, amount: usize) -> bool {
        let change = |used: usize| {
            (used - self.amount)
                .checked_add(amount)
                .filter(|&total| amount <= self.amount || total <= self.pool.capacity)
        };
        let fits = self.pool.used.try_update(Relaxed, Relaxed, change).is_ok();
        if fits {
            self.amount = amount;
        }
        fits
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.resize(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_never_exceed_the_pool_and_always_return() {
        let pool = Pool::new(10);
        let mut first = pool.take(6).unwrap();
        assert!(pool.take(5).is_none() && !first.resize(11) && first.amount() == 6);
        let rest = pool.take_up_to(9);
        assert!(rest.amount() == 4 && pool.is_exhausted());
        drop((first, rest));
        assert!(pool.take(10).is_some());
    }
}
