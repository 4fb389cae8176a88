//! Every side against every other, shared among threads.

use crate::goals::NEGLIGIBLE;
use crate::odds::Pairing;
use crate::rules::Side;
use crate::table::{Tally, add_tallies};
use crate::tournament::pairings;
use crate::{Control, Progress, Rules};

/// Lets each of the first `hosts` sides meet all the sides after it. Returns every side's tally, or `None` on a stop.
///
/// `referee` gives, for one host, the function that settles its pairings in their order. A host is never split between
/// threads, so that function may own a stream of random numbers.
pub(crate) fn round_robin<Settle: FnMut(&Pairing) -> Tally>(
    rules: &Rules,
    sides: &[Side],
    hosts: usize,
    control: Control,
    referee: impl Fn(usize) -> Settle + Sync,
    mut progress: impl FnMut(Progress),
) -> Option<Vec<Tally>> {
    let pairings_of = |hosts: usize| pairings(sides.len()) - pairings(sides.len() - hosts);
    let no_tallies = || vec![Tally::default(); sides.len()];
    let parts = control.for_pairings(pairings_of(hosts)).share(
        hosts,
        || (no_tallies(), Pairing::default()),
        |(tallies, pairing), host| {
            let mut settle = referee(host);
            for guest in (host + 1..sides.len()).take_while(|_| !control.stopped()) {
                let tally = settle(pairing.set(rules, [sides[host], sides[guest]], NEGLIGIBLE));
                tallies[host] += tally;
                tallies[guest] += tally.mirrored();
            }
        },
        |step| progress(Progress { done: pairings_of(step.done as usize), total: pairings_of(hosts) }),
    );
    let mut totals = no_tallies();
    parts.iter().for_each(|(tallies, _)| add_tallies(&mut totals, tallies));
    (!control.stopped()).then_some(totals)
}
