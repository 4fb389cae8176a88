//! The environment variables that a bot gets. All others stay with us: they may be a pipeline's secrets.

use std::{env, ffi::OsString};

use spielwerk_resources::Program;

use crate::os;

/// What programs need to find their interpreters, libraries and locale, and our own settings for a bot that is a daemon.
#[rustfmt::skip]
const PASSED_ON: &[&str] = &[
    "PATH", "HOME", "USER", "LOGNAME", "TMPDIR", "TZ", "LANG", "LANGUAGE", "XDG_DATA_HOME",
    "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "CUDA_VISIBLE_DEVICES",
    "PYTHONPATH", "PYTHONHOME", "PYTHONUNBUFFERED", "PYTHONHASHSEED", "PYTHONDONTWRITEBYTECODE",
    "VIRTUAL_ENV", "CONDA_PREFIX", "PYENV_ROOT", "PYENV_VERSION",
    "JAVA_HOME", "CLASSPATH", "NODE_PATH", "DOTNET_ROOT", "GEM_HOME", "GEM_PATH", "PERL5LIB",
    "RUSTUP_HOME", "CARGO_HOME", "RUST_BACKTRACE",
    "SPIELWERK_BOTS", "SPIELWERK_PORTABLE", "SPIELWERK_TUNING",
];

pub(crate) fn environment(program: &Program) -> impl Iterator<Item = (OsString, OsString)> {
    let is_passed_on =
        |name: &str| PASSED_ON.contains(&name) || os::is_system_variable(name) || program.env.contains_key(name);
    let inherited = env::vars_os().filter(move |(name, _)| name.to_str().is_some_and(is_passed_on));
    inherited.chain(program.env.iter().filter_map(|(name, value)| Some((name.into(), value.as_ref()?.into()))))
}
