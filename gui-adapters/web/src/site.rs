//! A league's site, served read-only from its static files.

use std::{
    fs::File,
    io::{self, Read},
    net::TcpListener,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::UNIX_EPOCH,
};

use axum::{
    Extension, Router,
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header, uri::Authority},
    response::{IntoResponse, Response},
    routing::get,
};

use crate::{accept, guard, visit::Visit};

const MAX_CONNECTIONS: usize = 256;
/// Nothing comes from elsewhere, and no text becomes a script.
const POLICY: &str = "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'; base-uri 'none'";

/// Serves `index.html` and the folder `site` in `out`, and nothing else that is there, until the process ends.
pub fn serve_site(listener: TcpListener, out: &Path) -> io::Result<()> {
    let (out, is_private) = (out.to_owned(), listener.local_addr()?.ip().is_loopback());
    let page = async move |Extension(visit): Extension<Arc<Visit>>, uri: Uri, request: HeaderMap| {
        let host = request.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        // Any web page can point a name of its own at loopback.
        if is_private && !host.is_some_and(|host| guard::is_ours(host.host(), &[])) {
            return (StatusCode::FORBIDDEN, "Use the address that the league printed.\n").into_response();
        }
        visit.admit();
        let found = tokio::task::spawn_blocking(move || file(&out, uri.path(), &request)).await;
        found.ok().flatten().unwrap_or_else(|| (StatusCode::NOT_FOUND, "There is no such page.\n").into_response())
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(4).build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    let serving = accept::forever(listener, Router::new().fallback(get(page)), MAX_CONNECTIONS);
    thread::Builder::new().name("site".to_owned()).spawn(move || runtime.block_on(serving)).map(drop)
}

fn file(out: &Path, route: &str, request: &HeaderMap) -> Option<Response> {
    let (path, kind) = locate(route)?;
    let mut file = File::open(out.join(path)).ok()?;
    let facts = file.metadata().ok()?;
    let written = facts.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    let tag = HeaderValue::try_from(format!("\"{}-{}\"", written.as_nanos(), facts.len())).ok()?;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    if request.get(header::IF_NONE_MATCH) == Some(&tag) {
        return Some((StatusCode::NOT_MODIFIED, headers, [(header::ETAG, tag)]).into_response());
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).ok()?;
    Some((headers, [(header::ETAG, tag)], bytes).into_response())
}

/// The file of a route, and its type, if that can be one of the site's.
fn locate(route: &str) -> Option<(PathBuf, &'static str)> {
    let path = if route == "/" { "index.html" } else { route.strip_prefix('/')? };
    let is_plain = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte))
    };
    let kind = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        _ => return None,
    };
    let is_the_sites = path == "index.html" || path.starts_with("site/") && path.split('/').all(is_plain);
    is_the_sites.then(|| (path.into(), kind))
}
