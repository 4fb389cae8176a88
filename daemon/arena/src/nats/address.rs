//! `--nats`: one or more servers, and how to log in to them.

use async_nats::{ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;

#[derive(Debug, PartialEq)]
pub(super) struct Servers {
    /// Without any secret, so that messages can show them.
    pub(super) addresses: Vec<ServerAddr>,
    /// A token, or a user with a password.
    login: Option<(String, Option<String>)>,
}

impl Servers {
    /// Reads URLs that are parted by commas. What stands before a URL's last `@` is the login, as it is or
    /// percent-encoded, and serves for all the servers.
    pub(super) fn parse(list: &str) -> Result<Self, String> {
        let (mut addresses, mut login) = (Vec::new(), None);
        for url in list.split(',').map(str::trim).filter(|url| !url.is_empty()) {
            let (scheme, rest) = url.split_once("://").unwrap_or(("nats", url));
            let (secret, place) = rest.rsplit_once('@').map_or((None, rest), |(secret, place)| (Some(secret), place));
            let number = addresses.len() + 1;
            addresses.push(format!("{scheme}://{place}").parse().map_err(|error| format!("server {number}: {error}"))?);
            let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
            login = login.or(secret.map(|secret| match secret.split_once(':') {
                Some((user, password)) => (decoded(user), Some(decoded(password))),
                None => (decoded(secret), None),
            }));
        }
        if addresses.is_empty() { Err("no server is named".to_owned()) } else { Ok(Self { addresses, login }) }
    }

    pub(super) fn options(&self) -> ConnectOptions {
        match self.login.clone() {
            Some((user, Some(password))) => ConnectOptions::with_user_and_password(user, password),
            Some((token, None)) => ConnectOptions::with_token(token),
            None => ConnectOptions::new(),
        }
    }

    pub(super) fn places(&self) -> String {
        Vec::from_iter(self.addresses.iter().map(|address| format!("{}:{}", address.host(), address.port()))).join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_may_hold_any_character() {
        for (list, places, user, password) in [
            ("nats://a/b+c@d==@one:1", "one:1", "a/b+c@d==", None),
            ("nats://a%2Cb%40c%3D@one:1, nats://two:2,three", "one:1, two:2, three:4222", "a,b@c=", None),
            ("one:1,ann:p@ss:#?@two:2", "one:1, two:2", "ann", Some("p@ss:#?")),
        ] {
            let servers = Servers::parse(list).unwrap();
            assert_eq!((&*servers.places(), servers.login), (places, Some((user.into(), password.map(Into::into)))));
        }
    }
}
