//! Serves the built pages on the loopback address.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Result, anyhow};

/// In bytes.
const LONGEST_REQUEST: u64 = 1 << 16;

/// A browser opens connections that it may never use, so each has a thread of its own.
pub fn serve(pages: &Path, port: u16) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        anyhow!("cannot listen on port {port}: {cause}; `--port` picks another")
    })?;
    println!("Serving it at http://{}/ until interrupted", listener.local_addr()?);
    thread::scope(|scope| {
        for connection in listener.incoming().flatten() {
            // A browser that hangs up early is no reason to stop.
            scope.spawn(move || drop(answer(pages, &connection)));
        }
    });
    Ok(())
}

fn answer(pages: &Path, mut connection: &TcpStream) -> io::Result<()> {
    let lines = BufReader::new(connection.take(LONGEST_REQUEST)).lines().map_while(Result::ok);
    let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let url = request.first().and_then(|line| line.strip_prefix("GET ")?.split(' ').next());

    let (status, kind, body) = match url.and_then(|url| page(pages, url)) {
        Some(path) => {
            ("200 OK", mime_guess::from_path(&path).first_or_octet_stream(), fs::read(path)?)
        }
        None => ("404 Not Found", mime_guess::mime::TEXT_PLAIN, b"no such page".to_vec()),
    };
    let headers = format!("Content-Type: {kind}\r\nContent-Length: {}", body.len());
    let head = format!("HTTP/1.1 {status}\r\n{headers}\r\nConnection: close\r\n\r\n");
    connection.write_all(&[head.into_bytes(), body].concat())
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
