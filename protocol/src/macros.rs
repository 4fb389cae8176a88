/// Builds a message from some of its fields, as a struct literal with `..Default::default()` would.
#[macro_export]
macro_rules! make {
    ($message:path { $($field:ident $(: $value:expr)?),* $(,)? }) => {{
        let mut message = <$message>::default();
        $(message.$field = $crate::make!(@value $field $($value)?);)*
        message
    }};
    (@value $field:ident) => { $field };
    (@value $field:ident $value:expr) => { $value };
}

/// Declares a message. Fields after a semicolon are optional, and are left out of the JSON while they are `None`.
macro_rules! message {
    (
        $(#[$meta:meta])*
        $name:ident {
            $($(#[$field_meta:meta])* $field:ident: $type:ty),*
            $(; $($(#[$optional_meta:meta])* $optional:ident: $optional_type:ty),*)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
            $($(
                $(#[$optional_meta])*
                #[serde(default, skip_serializing_if = "Option::is_none")]
                pub $optional: Option<$optional_type>,
            )*)?
        }
    };
}

/// Declares what the daemon sends, whose unknown fields a client ignores.
macro_rules! reply {
    ($($(#[$meta:meta])* $name:ident { $($fields:tt)* })*) => {$(
        message! {
            #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
            $(#[$meta])*
            $name { $($fields)* }
        }
    )*};
}

/// Declares what a client sends, whose unknown fields are an error.
macro_rules! request {
    ($($(#[$meta:meta])* $name:ident { $($fields:tt)* })*) => {$(
        reply! {
            $(#[$meta])*
            #[serde(deny_unknown_fields)]
            $name { $($fields)* }
        }
    )*};
}

/// Declares a request that names a position. The fields are spliced in, as `flatten` would lose a bad field's path.
macro_rules! position_request {
    ($(
        $(#[$meta:meta])*
        $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty),* ; $($optional:tt)* }
    )*) => {$(
        request! {
            $(#[$meta])*
            $name {
                $($(#[$field_meta])* $field: $type),* ;
                /// The game. Without it, the connection's current game and rules are meant.
                game: String,
                /// The game's rule options; those left out take their defaults.
                rules: $crate::Settings,
                /// A position in any format that the game reads, or `start`.
                position: String,
                /// The moves played from there.
                moves: Vec<String>
                $($optional)*
            }
        }

        impl $crate::NamesPosition for $name {
            fn place(&self) -> $crate::Place<'_> {
                $crate::Place {
                    game: self.game.as_deref(),
                    rules: self.rules.as_ref(),
                    position: self.position.as_deref(),
                    moves: self.moves.as_deref().unwrap_or_default(),
                }
            }
        }
    )*};
}

/// Declares a set of names.
macro_rules! names {
    ($($(#[$meta:meta])* $name:ident { $($variants:tt)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variants)* }
    )*};
}
