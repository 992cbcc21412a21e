//! Serves the built pages on the loopback address.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub fn serve(pages: &Path, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        anyhow!("cannot listen on port {port}: {cause}; `--port` picks another")
    })?;
    println!("Serving it at http://{}/ until interrupted", server.server_addr());
    for request in server.incoming_requests() {
        let page = page(pages, request.url());
        // A browser that hangs up early is no reason to stop.
        let _ = match page.and_then(|path| Some((File::open(&path).ok()?, path))) {
            Some((file, path)) => {
                let kind = mime_guess::from_path(path).first_or_octet_stream();
                let kind = Header::from_bytes("Content-Type", kind.as_ref());
                request.respond(Response::from_file(file).with_header(kind.expect("it is ASCII")))
            }
            None => request.respond(Response::from_string("no such page").with_status_code(404)),
        };
    }
    Ok(())
}

/// The file for a URL, if it is one of the book's.
fn page(pages: &Path, url: &str) -> Option<PathBuf> {
    let name = url.split('?').next()?.trim_start_matches('/');
    let path = pages.join(if name.is_empty() { "index.html" } else { name }).canonicalize().ok()?;
    (path.starts_with(pages) && path.is_file()).then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_files_under_the_book_are_served() {
        let pages = crate::repository().join("book").canonicalize().unwrap();
        assert_eq!(page(&pages, "/book.toml?x=1"), Some(pages.join("book.toml")));
        assert_eq!(page(&pages, "/../Cargo.toml"), None);
        assert_eq!(page(&pages, "/src"), None);
    }
}
