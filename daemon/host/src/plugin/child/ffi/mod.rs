//! The functions that a plugin calls. Each trusts the pointers that it is given as far as the header demands of
//! plugins, and checks everything else.

/// Declares C functions whose first argument is a cursor or a call, and whose bodies get it as a reference.
macro_rules! functions {
    ($raw:ty => $reference:ident $own:ty; $(fn $name:ident($this:ident $(, $argument:ident: $type:ty)*) $(-> $result:ty)? $body:block)*) => {$(
        pub(super) unsafe extern "C" fn $name($this: *mut $raw $(, $argument: $type)*) $(-> $result)? {
            // SAFETY: the host made it from this type, and a plugin keeps to its lifetime and its rule on threads.
            let $this = unsafe { $this.cast::<$own>().$reference() };
            let $this = $this.unwrap_or_else(|| $crate::plugin::child::channel::fail(concat!("a null pointer was passed to ", stringify!($name))));
            $body
        }
    )*};
}

mod call;
mod cursor;

use spielwerk_bot::abi;

pub(super) use self::{
    call::raw_call,
    cursor::{Lent, raw_player},
};

pub(super) static HOST: abi::Host = abi::Host {
    size: size_of::<abi::Host>(),
    turn: cursor::turn,
    child_count: cursor::child_count,
    probability: cursor::probability,
    move_text: cursor::move_text,
    push: cursor::push,
    pop: cursor::pop,
    hash: cursor::hash,
    is_quiet: cursor::is_quiet,
    evaluate: cursor::evaluate,
    evaluate_children: cursor::evaluate_children,
    outcome: cursor::outcome,
    board: cursor::board,
    position_text: cursor::position_text,
    fork: cursor::fork,
    release: cursor::release,
    game: call::game,
    rule_number: call::rule_number,
    rule_text: call::rule_text,
    option_number: call::option_number,
    option_text: call::option_text,
    has_evaluation: call::has_evaluation,
    limits: call::limits,
    seed: call::seed,
    should_stop: call::should_stop,
    should_deepen: call::should_deepen,
    report: call::report,
    log: call::log,
    set_error: call::set_error,
};
