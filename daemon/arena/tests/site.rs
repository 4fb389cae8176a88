//! The files of a league's site. What they show is tested in a browser, by tests/interop/browser.sh.

mod season;

use std::{fs, path::Path};

use serde_json::Value;
use spielwerk_arena::league::{
    site::Site,
    store::{Arrival, Place, Selection, Store, Terms},
};

use self::season::Generated;

const NAME: &str = "<script>#%&";

fn generated(out: &Path, seed: u64, games: usize) -> Generated {
    let mut season = Generated::new(out, &["ada", "bob", NAME].map(str::to_owned), seed);
    season.grow(games);
    season
}

fn refresh(out: &Path, store: &Store) {
    assert_eq!(Site::new(out).unwrap().refresh(store).unwrap(), Vec::<String>::new());
}

fn read(out: &Path, name: &str) -> String {
    fs::read_to_string(out.join(name)).unwrap()
}

/// The values on all of a shelf's pages.
fn shelf(out: &Path, name: &str) -> Vec<Value> {
    let pages = (0..).map_while(|page| fs::read_to_string(out.join(format!("site/replays/{name}.{page}.js"))).ok());
    let values = |page: String| serde_json::from_str::<Vec<_>>(&page[page.find('[').unwrap()..page.len() - 3]).unwrap();
    pages.flat_map(values).collect()
}

#[track_caller]
fn assert_has_every_game_once(out: &Path, store: &Store) {
    let games = store.games(Selection::All, 0, u64::MAX).unwrap();
    let expected = Vec::from_iter(games.iter().map(|game| [game.id as i64, game.points, game.plies as i64]));
    let facts = |row: &Value| [0, 3, 4].map(|field| row[field].as_i64().unwrap());
    assert_eq!(Vec::from_iter(shelf(out, "all").iter().map(facts)), expected);
    assert_eq!(Vec::from_iter(shelf(out, "films").iter().map(|film| facts(&film[0]))), expected);
    assert_eq!((0..3).map(|bot| shelf(out, &format!("bot-{bot}")).len()).sum::<usize>(), 2 * games.len());
    assert_eq!(shelf(out, "forfeits").len(), games.iter().filter(|game| game.forfeiter.is_some()).count());
}

#[test]
fn a_later_run_draws_only_the_new_games_also_after_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let (out, mut season) = (folder.path(), generated(folder.path(), 1, 130));
    refresh(out, &season.store);
    let note = read(out, "site/replays/drawn.json");
    // If the full page were drawn again, it would lose this mark.
    let marked = read(out, "site/replays/films.0.js").replacen('[', "[ ", 1);
    fs::write(out.join("site/replays/films.0.js"), &marked).unwrap();
    season.grow(90);
    refresh(out, &season.store);
    assert_has_every_game_once(out, &season.store);

    // As if that run had been killed before it wrote its note.
    fs::write(out.join("site/replays/drawn.json"), note).unwrap();
    season.grow(10);
    refresh(out, &season.store);
    assert_has_every_game_once(out, &season.store);
    assert_eq!(read(out, "site/replays/films.0.js"), marked);

    fs::remove_file(out.join("site/replays/films.1.js")).unwrap();
    refresh(out, &season.store);
    assert_has_every_game_once(out, &season.store);
}

#[test]
fn another_seasons_games_are_not_carried_on() {
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    refresh(first.path(), &generated(first.path(), 1, 20).store);
    let other = generated(second.path(), 2, 30);
    refresh(first.path(), &other.store);
    assert_has_every_game_once(first.path(), &other.store);
}

#[test]
fn logs_are_there_only_while_they_are_published() {
    let folder = tempfile::tempdir().unwrap();
    let out = &folder.path().join("season");
    fs::create_dir(out).unwrap();
    let Generated { store, versions, .. } = generated(out, 1, 2);
    let log = store.log_file(store.versions().unwrap().iter().find(|version| version.id == versions[0]).unwrap());
    fs::create_dir_all(log.parent().unwrap()).unwrap();
    fs::write(log, "my <secret>").unwrap();
    for publishes in [false, true, false] {
        store.set_publishes_logs(publishes).unwrap();
        refresh(out, &store);
        let pages =
            out.join("site").read_dir().unwrap().filter_map(|file| fs::read_to_string(file.unwrap().path()).ok());
        assert_eq!(String::from_iter(pages).contains("my &lt;secret&gt;"), publishes);
        assert_eq!(read(out, &format!("site/entry-{}.html", versions[0])).contains(">Log</a>"), publishes);
    }
}

#[test]
fn a_page_of_the_organisers_own_is_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let (out, store) = (folder.path(), generated(folder.path(), 1, 2).store);
    fs::write(out.join("index.html"), "mine").unwrap();
    assert!(Site::new(out).is_err_and(|error| error.message.contains("index.html")));

    fs::create_dir(out.join("site")).unwrap();
    fs::rename(out.join("index.html"), out.join("site/rules.html")).unwrap();
    fs::write(out.join("site/games.html"), "mine too").unwrap();
    let notes = Site::new(out).unwrap().refresh(&store).unwrap();
    assert!(notes[0].contains("games.html.1.bak"), "{notes:?}");
    assert_eq!([read(out, "site/rules.html"), read(out, "site/games.html.1.bak")], ["mine", "mine too"]);
}

#[test]
fn an_evo_season_has_its_table_rounds_and_forfeits() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path();
    let store = Store::open(out, &Terms { game: "evo".to_owned(), plan: None, settings: Default::default() }).unwrap();
    let place = |name: &str, rank, points, forfeit: Option<&str>| Place {
        version: store.register(Arrival { entry: name, digest: "1", kind: "line-up", is_reference: false }).unwrap().id,
        name: name.to_owned(),
        rank,
        lineup: forfeit.is_none().then_some([1, 2, 3, 4, 5]),
        points,
        goals: [0, 0],
        forfeit: forfeit.map(str::to_owned),
    };
    store.add_round(1, &[place("ada", 1, [7, 3], None), place(NAME, 2, [3, 7], None)]).unwrap();
    store.add_round(2, &[place("ada", 1, [10, 0], None), place(NAME, 2, [0, 10], Some("it said <no>"))]).unwrap();
    refresh(out, &store);
    let index = read(out, "index.html");
    assert!(index.find("17 : 3").unwrap() < index.find("3 : 17").unwrap() && !index.contains(NAME));
    assert!(read(out, "site/round-1.html").contains("1-2-3-4-5"));
    for page in ["forfeits", "round-2", "entry-2"] {
        assert!(read(out, &format!("site/{page}.html")).contains("it said &lt;no&gt;"), "{page}");
    }
}
