//! The Python, the Java and the Rust on the user's `PATH`, which a sandbox shows wherever they are installed.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::LazyLock,
};

pub(crate) struct Toolchain {
    /// The folder of its programs.
    pub(crate) programs: PathBuf,
    /// All that they need.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) env: BTreeMap<String, String>,
}

// Each is asked where it is, since what is on the `PATH` is often a version manager's shim.
static PYTHON: LazyLock<Option<Toolchain>> = LazyLock::new(python);
static JAVA: LazyLock<Option<Toolchain>> = LazyLock::new(java);
static RUST: LazyLock<Option<Toolchain>> = LazyLock::new(rust);

impl Toolchain {
    pub(crate) fn runtimes() -> impl Iterator<Item = &'static Self> {
        JAVA.iter().chain(&*PYTHON)
    }

    pub(crate) fn compilers() -> impl Iterator<Item = &'static Self> {
        RUST.iter().chain(Self::runtimes())
    }

    /// Only the usual parts of each prefix, since a virtual environment may be made in a folder of other work.
    fn under(prefixes: &[&str]) -> Option<Self> {
        let parts = ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];
        let files = prefixes.iter().flat_map(|prefix| parts.map(|part| Path::new(prefix).join(part)));
        let files = files.filter(|path| path.is_absolute() && path.exists()).collect();
        Some(Self { programs: Path::new(prefixes.first()?).join("bin"), files, env: BTreeMap::new() })
    }
}

fn python() -> Option<Toolchain> {
    let script = "import os, site, sys
print(sys.prefix, sys.base_prefix, site.ENABLE_USER_SITE and site.getusersitepackages(), sep='\\n')
print(os.path.dirname(os.path.dirname(getattr(sys, '_base_executable', sys.executable))))";
    let answer = ask("python3", &["-c", script])?;
    let [prefix, base, user_packages, linked] = answer.lines().take(4).collect::<Vec<_>>().try_into().ok()?;
    let mut python = Toolchain::under(&[prefix, base, linked])?;
    if user_packages.starts_with('/') && Path::new(user_packages).is_dir() {
        python.files.push(user_packages.into());
        python.env.insert("PYTHONPATH".to_owned(), user_packages.to_owned());
    }
    Some(python)
}

fn java() -> Option<Toolchain> {
    let answer = ask("java", &["-XshowSettings:properties", "-version"])?;
    Toolchain::under(&[answer.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?])
}

fn rust() -> Option<Toolchain> {
    Toolchain::under(&[ask("rustc", &["--print", "sysroot"])?.lines().next()?])
}

/// The output, and then the errors. Our own working folder may be an entry's, whose files could tell a shim what to run.
fn ask(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).current_dir("/").stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}
