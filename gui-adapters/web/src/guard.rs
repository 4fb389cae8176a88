//! Any web page can send requests to loopback, so only our own and those that the user has named are served.

use std::{net::IpAddr, str::FromStr, sync::Arc};

use axum::{
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, Uri, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};
use spielwerk_protocol::ErrorCode;

use crate::link::Answer;

/// Where a page comes from, such as `https://example.org:8443`.
#[derive(Clone, Debug)]
pub struct Origin {
    /// As a browser sends it.
    text: String,
    host: String,
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "expected an origin such as http://localhost:5173, with no path";
        let uri: Uri = text.to_ascii_lowercase().parse().map_err(|_| FORM)?;
        let (Some(scheme), Some(host), "/") = (uri.scheme_str(), uri.host(), uri.path()) else { return Err(FORM) };
        let text = match (scheme, uri.port_u16()) {
            (_, None) | ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{host}"),
            (_, Some(port)) => format!("{scheme}://{host}:{port}"),
        };
        Ok(Self { text, host: host.to_owned() })
    }
}

pub(crate) async fn check(State(allowed): State<Arc<[Origin]>>, request: Request, next: Next) -> Response {
    let host = request.headers().get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let Some(host) = host.filter(|host| is_ours(host.host(), &allowed)) else {
        return forbidden("this Host is not served; use the address, or name its origin with --allow-origin");
    };
    let Some(origin) = request.headers().get(header::ORIGIN).cloned() else { return next.run(request).await };
    let is = |text: &str| origin.as_bytes().eq_ignore_ascii_case(text.as_bytes());
    if !is(&format!("http://{host}")) && !allowed.iter().any(|allowed| is(&allowed.text)) {
        return forbidden("pages from this Origin are not served; name it with --allow-origin");
    }
    let mut response = match *request.method() {
        Method::OPTIONS => StatusCode::NO_CONTENT.into_response(),
        _ => next.run(request).await,
    };
    let headers = response.headers_mut();
    headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
    headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, HeaderValue::from_static("authorization, content-type"));
    headers.insert(header::VARY, HeaderValue::from_static("origin"));
    response
}

/// A stranger can point a name of theirs at this machine, but not an address or `localhost`.
pub(crate) fn is_ours(host: &str, allowed: &[Origin]) -> bool {
    host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || host.eq_ignore_ascii_case("localhost")
        || allowed.iter().any(|origin| host.eq_ignore_ascii_case(&origin.host))
}

fn forbidden(message: &str) -> Response {
    (StatusCode::FORBIDDEN, Answer::error(ErrorCode::Unauthorized, message)).into_response()
}
