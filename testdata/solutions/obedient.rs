// Behaves as the first word of its input says, then prints "ok". Every loop here is bounded.
use std::hint::black_box;
use std::io::{BufRead, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

fn recurse(depth: u64) -> u64 {
    let frame = black_box([depth; 8]);
    if depth == 0 { 0 } else { black_box(recurse(depth - 1)) + black_box(frame)[3] % 2 }
}

fn spin(time: Duration) {
    let start = Instant::now();
    while start.elapsed() < time {}
}

/// Sleeps with a lock on the marker, which a test can look for.
fn sleeper(marker: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(marker).stdin(Stdio::null());
    command
}

fn main() {
    if let Some(marker) = std::env::args().nth(1) {
        let _held = std::fs::File::open(marker).inspect(|file| file.lock_shared().unwrap());
        return std::thread::sleep(Duration::from_secs(60));
    }
    let mut line = String::new();
    std::io::stdin().lock().read_line(&mut line).unwrap();
    let (order, detail) = line.trim().split_once(' ').unwrap_or((line.trim(), "0"));
    let number: usize = detail.parse().unwrap_or(0);
    match order {
        "wrong" => print!("not "),
        "noisy" => std::io::stderr().write_all(&vec![b'e'; 1 << 20]).unwrap(),
        "exit" => {
            println!("ok");
            std::process::exit(number as i32);
        }
        "index" => println!("{}", vec![1, 2, 3][number]),
        "abort" => std::process::abort(),
        "recurse" => _ = black_box(recurse(number as u64)),
        "spin" => spin(Duration::from_secs(60)),
        "sleep" => std::thread::sleep(Duration::from_secs(3600)),
        "flood" => (0..1 << 16).for_each(|_| print!("{}", "flood\n".repeat(4096))),
        "touch" => _ = black_box(vec![1_u8; number << 20]),
        "reserve" => black_box(vec![0_u8; number << 20])[..1 << 20].fill(1),
        "allocate" => _ = black_box(Vec::<u8>::with_capacity(1 << 60)),
        "orphan" => _ = sleeper(detail).spawn().unwrap(),
        #[cfg(unix)]
        "escape" => {
            _ = std::os::unix::process::CommandExt::process_group(&mut sleeper(detail), 0)
                .spawn()
                .unwrap()
        }
        "parent" => _ = sleeper(detail).status(),
        "signals" => {
            let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
            assert!(status.is_empty() || status.contains("SigBlk:\t0000000000000000"));
        }
        "litter" => {
            assert_eq!(std::fs::read_dir(".").unwrap().count(), 0);
            std::fs::create_dir("left").and_then(|()| std::fs::write("left/over", "x")).unwrap();
        }
        "write" => std::fs::write(detail, "x").unwrap(),
        #[cfg(unix)]
        "chmod" => {
            std::fs::set_permissions(detail, std::os::unix::fs::PermissionsExt::from_mode(0o777))
                .unwrap()
        }
        "connect" => _ = std::net::TcpStream::connect(("127.0.0.1", number as u16)).unwrap(),
        "udp" => _ = std::net::UdpSocket::bind("127.0.0.1:0").unwrap(),
        "threads" => {
            let start = || {
                std::thread::Builder::new()
                    .stack_size(1 << 16)
                    .spawn(|| std::thread::sleep(Duration::from_secs(20)))
            };
            (0..number).for_each(|_| _ = start().unwrap());
        }
        // Too slow only while another run shares the machine: the first to come spins past the limit.
        "crowded" if std::fs::File::create_new(detail).is_ok() => spin(Duration::from_secs(60)),
        _ => {}
    }
    println!("ok");
}
