//! A small HTTP server that accepts problems from the Competitive Companion extension.
//!
//! It listens only on the loopback addresses, and refuses requests from web pages. Each request is
//! limited in size and time, and so is the queue of those that wait to be saved.

use super::companion;
use crate::base::text::escape::brief;
use crate::base::units::Size;
use crate::process::{Cancel, set_backlog};
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// The extension posts to all of these ports by default. The first free one is used.
const DEFAULT_PORTS: [u16; 7] = [10043, 10042, 6174, 4244, 1327, 10045, 27121];
const MAX_HEAD: usize = 64 << 10;
const MAX_BODY: Size = Size::mib(8);
const MAX_CONNECTIONS: usize = 256;
/// The most that the queued requests may weigh. A request weighs its size, or `MIN_WEIGHT` if that
/// is more.
const MAX_WAITING: Size = Size::mib(256);
const MIN_WEIGHT: u64 = 64 << 10;
const BACKLOG: i32 = 1024;
const DEADLINE: Duration = Duration::from_secs(5);

/// The problems of a request, or why it was refused.
pub type Delivery = Result<Vec<Value>, String>;

/// An HTTP status, and the reason.
#[derive(Debug)]
pub struct Refusal(pub &'static str, pub String);

pub struct Server {
    pub port: u16,
    receiver: Receiver<Option<(Delivery, u64)>>,
    waiting: Arc<AtomicU64>,
}

impl Server {
    /// Yields what arrives, until the server is cancelled.
    pub fn deliveries(&self) -> impl Iterator<Item = Delivery> {
        self.receiver.iter().map_while(|sent| sent).map(|(delivery, weight)| {
            self.waiting.fetch_sub(weight, Relaxed);
            delivery
        })
    }
}

#[derive(Clone)]
struct Queue {
    /// Carries each delivery with its weight. `None` marks the end.
    sender: Sender<Option<(Delivery, u64)>>,
    waiting: Arc<AtomicU64>,
}

impl Queue {
    /// Adds a delivery unless the queue is full, and returns whether it was added.
    fn offer(&self, delivery: Delivery, bytes: u64) -> bool {
        let weight = bytes.max(MIN_WEIGHT);
        let add_weight =
            |waiting: u64| Some(waiting + weight).filter(|total| *total <= MAX_WAITING.0);
        self.waiting.fetch_update(Relaxed, Relaxed, add_weight).is_ok()
            && self.sender.send(Some((delivery, weight))).is_ok()
    }
}

pub fn serve(port: Option<u16>, cancel: Cancel) -> Result<Server> {
    let listeners = match port {
        Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => match DEFAULT_PORTS.into_iter().find_map(|port| bind(port).ok()) {
            Some(listeners) => listeners,
            None => bail!(
                "every port that the extension posts to is taken\n  help: add one in its \
                 settings, and name it with --port"
            ),
        },
    };
    let port = listeners[0].local_addr()?.port();
    let (sender, receiver) = channel();
    let queue = Queue { sender, waiting: Arc::default() };
    let waiting = Arc::clone(&queue.waiting);
    for listener in listeners {
        set_backlog(&listener, BACKLOG)?;
        // Each connection holds a clone, so the reference count gives the number of connections.
        let queue = Arc::new(queue.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                while Arc::strong_count(&queue) > MAX_CONNECTIONS {
                    std::thread::sleep(Duration::from_millis(5));
                }
                let queue = Arc::clone(&queue);
                _ = std::thread::Builder::new().spawn(move || answer(&stream, &queue));
            }
        });
    }
    std::thread::spawn(move || (cancel.wait(), queue.sender.send(None)));
    Ok(Server { port, receiver, waiting })
}

/// Binds both IPv4 and IPv6, because the browser may resolve `localhost` to either.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, first.local_addr()?.port())) {
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => Err(error),
        second => Ok([first].into_iter().chain(second).collect()),
    }
}

/// Reads from a connection, and fails once `DEADLINE` has passed since `start`.
struct DeadlineReader<'a> {
    stream: &'a TcpStream,
    start: Instant,
}

impl Read for DeadlineReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let time_left =
            DEADLINE.checked_sub(self.start.elapsed()).ok_or(io::ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(time_left))?;
        self.stream.read(buffer)
    }
}

fn answer(mut stream: &TcpStream, queue: &Queue) {
    // `take` is there only to count the bytes that are read.
    let mut reader = DeadlineReader { stream, start: Instant::now() }.take(u64::MAX);
    // The extension gives up after half a second, so the reply does not wait for the import.
    let outcome = read_request(&mut reader, &mut stream).and_then(|problems| {
        let is_queued = queue.offer(Ok(problems), u64::MAX - reader.limit());
        is_queued.then_some(()).ok_or_else(|| {
            Refusal("503 Service Unavailable", "too many problems are waiting".to_string())
        })
    });
    let Refusal(status, reason) = outcome.err().unwrap_or(Refusal("200 OK", String::new()));
    _ = stream.set_write_timeout(Some(DEADLINE));
    _ = stream.write_all(
        format!(
            "HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: \
             close\r\n\r\n{reason}",
            reason.len()
        )
        .as_bytes(),
    );
    _ = stream.shutdown(Shutdown::Write);
    if !reason.is_empty() {
        queue.offer(Err(reason), 0);
        // Closing with unread data would reset the connection, and the reply could be lost.
        _ = io::copy(&mut reader, &mut io::sink());
    }
}

pub fn read_request(stream: &mut impl Read, reply: &mut impl Write) -> Result<Vec<Value>, Refusal> {
    let bad = |reason: String| Refusal("400 Bad Request", reason);
    let broke_off = || bad("the request broke off or stalled".to_string());
    let mut bytes = Vec::new();
    let mut chunk = [0; 8192];
    let (head_length, body_length) = loop {
        let count =
            stream.read(&mut chunk).ok().filter(|&count| count > 0).ok_or_else(broke_off)?;
        bytes.extend(&chunk[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes).map_err(|error| bad(format!("it is not HTTP: {error}")))? {
            httparse::Status::Complete(length) => break (length, check_head(&request, reply)?),
            _ if bytes.len() > MAX_HEAD => {
                return Err(Refusal(
                    "431 Request Header Fields Too Large",
                    "its headers are too long".to_string(),
                ));
            }
            _ => {}
        }
    };
    let mut body = Vec::new();
    _ = bytes[head_length..].chain(stream).take(body_length).read_to_end(&mut body);
    if (body.len() as u64) < body_length {
        return Err(broke_off());
    }
    companion::parse(&String::from_utf8_lossy(&body)).map_err(|error| bad(format!("{error:#}")))
}

/// Returns the length of the body, or refuses the request.
fn check_head(request: &httparse::Request, reply: &mut impl Write) -> Result<u64, Refusal> {
    let header = |name: &str| {
        request
            .headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name))
            .map(|header| String::from_utf8_lossy(header.value).to_lowercase())
    };
    // A browser marks each POST with its origin, which a page cannot forge.
    let is_extension = |origin: &String| {
        ["chrome-extension://", "moz-extension://", "safari-web-extension://"]
            .iter()
            .any(|scheme| origin.starts_with(scheme))
    };
    let is_local = |host: &String| {
        ["localhost", "127.0.0.1", "[::1]"].iter().any(|name| {
            host.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
        })
    };
    if let Some(sender) = header("origin")
        .filter(|origin| !is_extension(origin))
        .or(header("host").filter(|host| !is_local(host)))
    {
        return Err(Refusal(
            "403 Forbidden",
            format!("it comes from a web page: {}", brief(sender, 60)),
        ));
    } else if request.method != Some("POST") {
        return Err(Refusal("405 Method Not Allowed", "only POST is served".to_string()));
    }
    let length = header("content-length").and_then(|length| length.trim().parse::<u128>().ok());
    let length =
        length.ok_or(Refusal("411 Length Required", "it has no Content-Length".to_string()))?;
    if length > MAX_BODY.0.into() {
        return Err(Refusal(
            "413 Content Too Large",
            format!("its body is over {MAX_BODY}, the limit"),
        ));
    } else if header("expect").is_some() {
        _ = reply.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
    }
    Ok(length as u64)
}
