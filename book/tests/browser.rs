//! Builds and serves the whole book, and uses a live figure in Chromium as a reader would.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use regex::Regex;
use serde_json::{Value, json};

/// A process that listens on a port of its own choosing, until it is dropped.
struct Server {
    process: Child,
    url: String,
}

impl Server {
    /// `announcement` matches the line in which the process gives its port.
    fn start(program: &str, arguments: &[&str], announcement: &str) -> Server {
        let process = Command::new(program).args(arguments).stdout(Stdio::piped()).spawn();
        let process = process.unwrap_or_else(|cause| panic!("cannot run `{program}`: {cause}"));
        let mut server = Server { process, url: String::new() };
        let announcement = Regex::new(announcement).unwrap();
        let port = BufReader::new(server.process.stdout.as_mut().unwrap())
            .lines()
            .find_map(|line| Some(announcement.captures(&line.unwrap())?[1].to_owned()));
        server.url = format!("http://127.0.0.1:{}", port.expect("it ended before it listened"));
        server
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// One WebDriver session.
struct Browser {
    session: String,
    _driver: Server,
}

fn post(url: &str, body: Value) -> Value {
    let response = minreq::post(url).with_body(body.to_string()).with_timeout(120).send().unwrap();
    assert_eq!(response.status_code, 200, "{url}: {}", response.as_str().unwrap());
    serde_json::from_slice::<Value>(response.as_bytes()).unwrap()["value"].take()
}

impl Browser {
    fn open() -> Browser {
        let driver = Server::start("chromedriver", &["--port=0"], r"successfully on port (\d+)");
        // Chromium's sandbox does not start as root, which a container's user often is.
        let options = json!({ "args": ["--headless", "--no-sandbox", "--disable-dev-shm-usage"] });
        let wanted =
            json!({ "capabilities": { "alwaysMatch": { "goog:chromeOptions": options } } });
        let id = post(&format!("{}/session", driver.url), wanted)["sessionId"].take();
        let session = format!("{}/session/{}", driver.url, id.as_str().unwrap());
        Browser { session, _driver: driver }
    }

    fn ask(&self, command: &str, body: Value) -> Value {
        post(&format!("{}/{command}", self.session), body)
    }

    fn evaluate(&self, expression: &str) -> Value {
        self.ask("execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// The text on the screen of whatever `selector` finds in the first live figure.
    fn text(&self, selector: &str) -> String {
        let shown = format!("{}.filter(it => it.checkVisibility())", in_figure(selector));
        let text = self.evaluate(&format!("{shown}.map(it => it.textContent).join('')"));
        text.as_str().unwrap().to_owned()
    }

    /// Moves the mouse onto the element that has this text, and clicks.
    fn click(&self, selector: &str, text: &str) {
        let found = format!("{}.find(it => it.textContent == '{text}')", in_figure(selector));
        let element = self.evaluate(&found);
        let id = element.as_object().and_then(|it| it.values().next()?.as_str());
        self.ask(&format!("element/{}/click", id.expect("the figure has it")), json!({}));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = minreq::delete(&self.session).with_timeout(30).send();
    }
}

fn in_figure(selector: &str) -> String {
    format!("[...document.querySelector('figure.live').querySelectorAll('{selector}')]")
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_figure_links_the_source_to_the_stage_that_is_shown() {
    let builder = env!("CARGO_BIN_EXE_cutaway-book");
    let book = Server::start(builder, &["serve", "--port", "0"], r"127\.0\.0\.1:(\d+)");
    let browser = Browser::open();
    browser.ask("url", json!({ "url": format!("{}/tour.html", book.url) }));
    assert!(browser.text(".command").starts_with("cutaway show tokens"));
    assert_eq!(browser.text(".lit"), "");

    browser.click("button", "MIR");
    assert!(browser.text(".command").starts_with("cutaway show mir"));
    browser.click(".source [data-at]", "*");
    assert_eq!(browser.text(".source .lit").replace(' ', ""), "n*2");
    let lit = browser.text(".output .lit");
    assert!(lit.contains("MulWithOverflow") && !lit.contains("return"), "{lit}");

    let loaded = "performance.getEntriesByType('resource').map(it => it.name)";
    let foreign = format!("{loaded}.filter(url => !url.startsWith(location.origin))");
    assert_eq!(browser.evaluate(&foreign), json!([]));
}
