use proptest::{prelude::*, test_runner::RngSeed};
use spielwerk_evo::{ErrorKind, Lineup, Lineups, Overrides, limits};

use crate::support::all_lineups;
use crate::{with, wp};

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_list_is_what_trying_everything_finds(
        total in 1..26_u32, level in 1..4_u32, tenths in 10..60_u32, back in 0..12_u32, offset in 0..400_usize
    ) {
        let tournament = with(Overrides {
            wp_per_level: Some(level.into()),
            row_ratio: Some(f64::from(tenths) / 10.0),
            max_back_wp: Some(back.into()),
            ..wp(total.into())
        });
        let pairs = |most: u32| (0..=most).flat_map(move |a| (0..=most).map(move |b| (a, b)));
        let mut legal = Vec::new();
        for (t, a) in pairs(back / level) {
            for (v, m) in pairs(total) {
                let attack = total.checked_sub((t + a) * level + v + m);
                legal.extend(attack.filter(|&s| 10 * v.max(m).max(s) <= tenths * v.min(m).min(s)).map(|s| Lineup::from([t, a, v, m, s])));
            }
        }
        prop_assert_eq!(&all_lineups(&tournament), &legal);
        let page: Vec<_> = legal.into_iter().skip(offset).take(7).collect();
        prop_assert_eq!(Lineups::new(&tournament).unwrap().page(offset as u64, 7).unwrap(), page);
    }
}

#[test]
fn the_largest_space_is_counted_and_paged() {
    let anything = Overrides { wp_per_level: Some(1), row_ratio: Some(1e300), max_back_wp: Some(1500), ..wp(1500) };
    let lineups = Lineups::new(&with(anything)).unwrap();
    // Five parts of which three are positive, or else an empty field.
    assert_eq!(lineups.count(), 1501 * 1500 * 1499 * 1498 / 24 + 1501);
    assert_eq!(lineups.page(lineups.count() - 1, 5).unwrap(), [[1500, 0, 0, 0, 0].into()]);
    assert_eq!(lineups.page(u64::MAX, 5).unwrap(), []);
    assert_eq!(lineups.page(0, limits::PAGE + 1).unwrap_err().kind, ErrorKind::TooLarge);
}

#[test]
fn any_number_of_wp_cannot_be_listed() {
    let error = Lineups::new(&with(wp(0))).unwrap_err();
    assert_eq!((error.kind, error.place.to_string()), (ErrorKind::BadInput, "rules.wp".into()));
}
