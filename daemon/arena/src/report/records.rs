use spielwerk_games::record::Record;

use crate::{Error, Host, PairResult, Tally};

/// For each of a pair's two contests, its number from 1 and its games.
pub fn records(tally: &Tally, host: &dyn Host, result: &PairResult) -> Result<Vec<(u64, Vec<Record>)>, Error> {
    let [first, second] = tally.bots_of(result.pair).map(|bot| &tally.plan().bots[bot].name);
    let contests = (2 * result.pair + 1..).zip(&result.contests).zip([(first, second), (second, first)]);
    let contest = |((number, contest), (white, black)): ((u64, &crate::Contest), (&String, &String))| {
        let tags = [("Event", "Spielwerk match"), ("Round", &number.to_string()), ("White", white), ("Black", black)];
        let tags = tags.map(|(name, value)| (name.to_owned(), value.to_owned()));
        let games = contest.games.iter().map(|game| Ok(Record::new(game.replay(host)?, tags.to_vec())));
        Ok((number, games.collect::<Result<_, Error>>()?))
    };
    contests.map(contest).collect()
}
