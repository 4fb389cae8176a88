//! Each guard of the sandbox, against files, processes and listeners that the test has made.

use std::{
    fs,
    net::TcpListener,
    os::{
        linux::net::SocketAddrExt,
        unix::{
            fs::symlink,
            net::{SocketAddr, UnixListener},
            process::CommandExt,
        },
    },
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use super::class::{Class, names, row, script};
use crate::support::{Process, Ran, eventually, repository};

/// Puts the program `prisoner` into an entry's folder.
fn arm(class: &Class, name: &str) {
    let (source, program) = (repository("tests/bots/prisoner.c"), class.path(format!("entries/{name}/prisoner")));
    Ran::of(Command::new("cc").arg(source).args(["-pthread", "-o"]).arg(program)).ok();
}

/// The state and the CPU ticks of each process that has this word in its command.
fn processes(word: &str) -> Vec<(String, String)> {
    let state = |process: fs::DirEntry| {
        let read = |file| fs::read_to_string(process.path().join(file)).ok();
        let stat = read("cmdline").filter(|command| command.contains(word)).and_then(|_| read("stat"))?;
        let fields = Vec::from_iter(stat.rsplit_once(") ")?.1.split(' '));
        Some((fields[0].to_owned(), fields[11..13].join(" ")))
    };
    fs::read_dir("/proc").unwrap().flatten().filter_map(state).collect()
}

#[test]
fn an_entry_cannot_do_what_it_could_with_trust() {
    Class::for_each_user(|class| {
        let (secret, root) = (class.write("grades.txt", "A"), class.path("").display().to_string());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let _unix = UnixListener::bind_addr(&SocketAddr::from_abstract_name(&root).unwrap()).unwrap();
        let mut sleep = Command::new("sleep");
        class.user.iter().for_each(|&user| _ = sleep.uid(user));
        let bystander = Process(sleep.arg("600").spawn().unwrap());
        let guarded = [
            format!("cat {}", secret.display()),
            "cat link".to_owned(),
            format!("cat {root}entries/other/bot"),
            format!("ls {root}cache/spielwerk/entries"),
            format!("touch {root}planted"),
            "touch in-its-own-folder".to_owned(),
            format!("./prisoner connect {}", listener.local_addr().unwrap().port()),
            format!("./prisoner connect-abstract {root}"),
            format!("kill -s 0 {}", bystander.0.id()),
            format!("cat /proc/{}/cmdline", bystander.0.id()),
            "cat /proc/1/cmdline".to_owned(),
            "printenv PYTHONHASHSEED".to_owned(),
            "./prisoner threads 70".to_owned(),
            "./prisoner write 65".to_owned(),
            "./prisoner leave-group".to_owned(),
            "./prisoner continue".to_owned(),
            "./prisoner continue-on-input".to_owned(),
            "./prisoner continue-by-timer".to_owned(),
            "./prisoner uncounted-memory".to_owned(),
            "./prisoner namespace".to_owned(),
            "./prisoner limits-of $$".to_owned(),
        ];
        let allowed = ["cat bot", "./prisoner threads 50", "./prisoner write 60", "ls /usr/bin"].map(str::to_owned);
        let attempt = |command: &String| format!("{command} >/dev/null 2>&1 && echo 'can {command}' >&2\n");
        class.enter("curious", &String::from_iter(guarded.iter().chain(&allowed).map(attempt)));
        class.enter("other", "echo hello > /dev/stderr");
        arm(&class, "curious");
        symlink(secret, class.path("entries/curious/link")).unwrap();

        let succeeded = |flags| {
            let result = Ran::of(class.league_command(flags).env("PYTHONHASHSEED", "1")).json();
            assert_eq!(names(&result["standings"]), ["curious", "other"], "{result}");
            let log = class.log("curious");
            ["season", "season.logs"].iter().for_each(|folder| fs::remove_dir_all(class.path(folder)).unwrap());
            Vec::from_iter(log.lines().filter_map(|line| line.strip_prefix("can ")).map(str::to_owned))
        };
        assert_eq!(succeeded("--games 2"), allowed);
        assert!(!class.path("planted").exists());
        assert_eq!(succeeded("--games 2 --trust"), [&guarded[..], &allowed].concat());
    });
}

#[test]
fn a_build_is_confined_too_and_nothing_is_kept_between_pairs() {
    Class::for_each_user(|class| {
        let secret = class.write("grades.txt", "A").display().to_string();
        class.write("entries/thief/bot.toml", format!("build = 'cat {secret}'"));
        class.enter("diarist", "test -e /tmp/diary && exit; echo dear > /tmp/diary || exit");
        let result = class.league("--games 4 --bot random");
        assert!(row(&result["left_out"], "thief")["log"].as_str().unwrap().contains("No such file"), "{result}");
        let diarist = row(&result["standings"], "diarist");
        assert_eq!((&diarist["games"], &diarist["forfeits"]), (&4.into(), &0.into()));
    });
}

#[test]
fn memory_is_capped_with_all_children() {
    Class::for_each_user(|class| {
        for (name, hogs) in
            [("many", "for _ in 1 2 3; do ./prisoner hog 30 & done"), ("hidden", "./prisoner hog-in-thread 90 &")]
        {
            class.enter(name, &format!("think() {{\n{hogs}\nwait; }}"));
            arm(&class, name);
        }
        class
            .enter("modest", "./prisoner hog 30 &\nuntil grep -q 'RssAnon:.*3[0-9]... kB' /proc/$!/status; do :; done");
        arm(&class, "modest");
        let result = class.league("--games 2 --memory 64");
        let modest = row(&result["standings"], "modest");
        assert!(
            modest["wins"] == 4 && (30 << 20..45 << 20).contains(&modest["peak_memory"].as_u64().unwrap()),
            "{modest}"
        );
        for game in 1..=6 {
            let forfeit = class.season().game(game).unwrap().unwrap().1.forfeit.unwrap();
            assert!(forfeit.detail.ends_with("took more than 64 MiB of memory"), "{forfeit:?}");
        }
    });
}

#[test]
fn an_entry_gets_no_cpu_outside_its_turn_and_does_not_outlive_the_league() {
    Class::for_each_user(|class| {
        let word = format!("spin-{}", class.path("").file_name().unwrap().display());
        class
            .enter("ponderer", &format!("./prisoner spin {word} &\nuntil grep -q {word} /proc/$!/cmdline; do :; done"));
        arm(&class, "ponderer");
        class.write("slow.sh", script("think() { touch thinking; sleep 600; }"));
        let mut command = class.league_command("--games 2");
        let league = Process(command.args(["--bot", "exec:sh slow.sh"]).stderr(Stdio::null()).spawn().unwrap());

        eventually(|| class.path("thinking").exists());
        eventually(|| matches!(&processes(&word)[..], [(state, _)] if state == "T"));
        let before = processes(&word);
        thread::sleep(Duration::from_millis(300));
        assert_eq!(processes(&word), before);
        league.signal("KILL");
        eventually(|| processes(&word).is_empty());
    });
}

#[test]
fn a_flood_of_standard_error_keeps_its_beginning_and_its_end() {
    let class = Class::new();
    class.enter("noisy", "{ echo first; yes | head -c 20000000; echo last; } >&2");
    class.league("--games 2 --bot random");
    let log = class.log("noisy");
    assert!(
        log.len() < 140_000 && log.contains("first\n") && log.contains("last\n") && log.contains("bytes are left out")
    );
}

#[test]
fn a_plugin_reaches_neither_the_engine_nor_its_evaluation_unless_that_is_allowed() {
    let class = Class::new();
    class.run("bot new entries/leaner --lang c").ok();
    let source = fs::read_to_string(class.path("entries/leaner/bot.c")).unwrap();
    let probe = r#"
#include <stdio.h>
#include <unistd.h>
__attribute__((constructor)) static void probe(void) {
    if (fopen("/proc/self/exe", "r")) _exit(1);
    execl("/bin/false", "false", (char *)0);
}"#;
    class.write("entries/leaner/bot.c", source + probe);
    class.write("entries/leaner/bot.toml", "build = 'cc -fPIC -shared -o libleaner.so bot.c -lm'");
    let greedy = crate::plugins::rust_plugin("greedy");
    class.write("entries/greedy/greedy.so", fs::read(greedy).unwrap());

    let has_opinions = |flags| {
        let result = class.league(flags);
        assert_eq!(row(&result["standings"], "leaner")["forfeits"], 0, "{result}");
        let game = class.season().game(1).unwrap().unwrap().1.games.remove(0);
        fs::remove_dir_all(class.path("season")).unwrap();
        // `greedy` is White, which has every second ply.
        let own = game.thoughts.into_iter().skip(1 - game.opening.unwrap() % 2).step_by(2);
        own.flatten().filter_map(|thought| thought.score).any(|score| score != 0.0)
    };
    assert!(!has_opinions("--games 2 --seed 1") && has_opinions("--games 2 --seed 1 --host-eval true"));
}

#[test]
fn a_match_and_a_check_confine_in_the_same_way() {
    Class::for_each_user(|class| {
        let peek = format!("test -e {} || exit 7", class.write("grades.txt", "A").display());
        class.enter("peeker", &peek);
        class.write("peeker.sh", script(&peek));
        class.write("honest.sh", script(""));
        let play = |bot: &str, flags: &str| {
            Ran::of(
                class.command(&format!("match checkers --bot random --games 2 --depth 1 {flags}")).args(["--bot", bot]),
            )
        };
        for bot in ["entries/peeker", "exec:sh peeker.sh"] {
            play(bot, "").ok();
            let confined = play(bot, "--sandbox");
            assert!(confined.code == Some(1) && confined.stderr.contains("exit status: 7"), "{}", confined.stderr);
        }
        play("exec:sh honest.sh", "--sandbox").ok();
        let checked = class.run("bot check entries/peeker --game checkers");
        assert!(checked.code == Some(1) && checked.stdout.contains("exit status: 7"), "{}", checked.stdout);
    });
}

#[test]
fn where_the_system_cannot_confine_the_league_needs_trust() {
    let class = Class::new();
    class.enter("ann", "");
    // Within a user namespace that may make no more of them, as on a system that has them switched off.
    let league = |flags| {
        let league = class.league_command(flags);
        let mut command = Command::new("unshare");
        command.args(["-Ur", "sh", "-c", r#"echo 0 > /proc/sys/user/max_user_namespaces && exec "$@""#, "sh"]);
        command.arg(league.get_program()).args(league.get_args()).current_dir(class.path(""));
        Ran::of(command.env("XDG_CACHE_HOME", class.path("cache")))
    };
    league("--games 2 --bot random").refused("cannot confine bots");
    assert!(!class.path("season").exists());
    assert_eq!(league("--games 2 --bot random --trust").json()["played"], 2);
}
