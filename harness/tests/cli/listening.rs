use crate::importing::companion;
use crate::support::Place;
use std::io::{Read, Write};
use std::net::TcpStream;

/// The status of the reply.
pub fn post(address: (&str, u16), headers: &str, body: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    write!(
        stream,
        "POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\nContent-Type: \
         application/json\r\n\r\n{body}",
        body.len()
    )
    .unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply.split(' ').nth(1).unwrap().to_string()
}

#[test]
fn listen_takes_a_contest_and_survives_what_it_refuses() {
    let place = Place::new();
    let mut live = place.start("listen --port 0");
    let port: u16 = live.expect("Listening").split([':', '.']).nth(1).unwrap().parse().unwrap();
    let v4 = ("127.0.0.1", port);
    let extension = "Host: localhost\r\nOrigin: chrome-extension://abc\r\n";
    let problem = |letter: &str| {
        companion(
            &format!("{letter}. Title"),
            &format!("https://codeforces.com/contest/1234/problem/{letter}"),
        )
        .to_string()
    };

    let mut stalled = TcpStream::connect(v4).unwrap();
    stalled.write_all(b"POST / HT").unwrap();
    assert_eq!(post(v4, "Origin: https://example.com\r\n", &problem("X")), "403");
    assert_eq!(post(v4, "Origin: null\r\n", &problem("X")), "403");
    assert_eq!(post(v4, "Host: example.com\r\n", &problem("X")), "403");
    assert_eq!(post(v4, "Content-Length: 999999999\r\n", ""), "413");
    assert_eq!(post(v4, extension, "{\"name\": 1"), "400");

    assert_eq!(post(v4, extension, &problem("A")), "200");
    let has_ipv6 = std::net::TcpListener::bind("[::1]:0").is_ok();
    assert_eq!(post(if has_ipv6 { ("::1", port) } else { v4 }, extension, &problem("B")), "200");
    live.expect("cf1234/b: B. Title, 1 case, 1.5 s, 64 MiB");
    place.write("problems/cf1234/a/main.rs", "mine");
    post(v4, extension, &problem("A"));
    live.expect("kept your main.rs");
    place.run(&format!("listen --port {port}")).exits(2).says("cannot listen");
    assert_eq!(live.interrupt(), Some(130));
    assert_eq!(
        (place.list("problems/cf1234"), place.read("problems/cf1234/a/main.rs")),
        (vec!["a".to_string(), "b".to_string()], "mine".to_string())
    );
}

#[test]
fn a_burst_of_problems_is_saved_whole() {
    let place = Place::new();
    let mut live = place.start("listen --port 0");
    let port: u16 = live.expect("Listening").split([':', '.']).nth(1).unwrap().parse().unwrap();
    let send = |number| {
        let problem = companion(&format!("P{number}"), &format!("https://judge.example/{number}"));
        std::thread::spawn(move || post(("127.0.0.1", port), "", &problem.to_string()))
    };
    for sender in (0..300).map(send).collect::<Vec<_>>() {
        assert_eq!(sender.join().unwrap(), "200");
    }
    assert_eq!(live.interrupt(), Some(130));
    assert_eq!(place.list("problems/some-judge").len(), 300);
}
