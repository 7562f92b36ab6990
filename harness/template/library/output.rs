//! Buffered output.

use std::fmt::{Arguments, Display};
use std::io::{self, BufWriter, Write};

/// Buffers what is printed, and flushes when dropped. `writeln!(out, ...)` works on it too.
///
/// `std::process::exit` drops nothing: call [`flush`](Self::flush) before it.
///
/// ```
/// let mut text = Vec::new();
/// let mut out = solutions::Output::new(&mut text);
/// out.joined([1, 2, 3]);
/// out.yes_no(true);
/// out.fixed(-0.0001, 2);
/// writeln!(out, "{} {}", 'a', 7);
/// drop(out);
/// assert_eq!(text, b"1 2 3\nYES\n0.00\na 7\n");
/// ```
pub struct Output<W: Write = io::Stdout> {
    writer: BufWriter<W>,
}

impl Output {
    /// Writes to standard output.
    pub fn stdout() -> Self {
        Self::new(io::stdout())
    }
}

impl<W: Write> Output<W> {
    /// Writes to any sink, such as a `File`.
    pub fn new(sink: W) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, sink) }
    }

    /// One value and a line break.
    pub fn line(&mut self, value: impl Display) {
        writeln!(self, "{value}");
    }

    /// The values on one line, with spaces between them.
    pub fn joined(&mut self, values: impl IntoIterator<Item = impl Display>) {
        self.joined_by(" ", values);
    }

    /// The values with `separator` between them, then a line break.
    pub fn joined_by(&mut self, separator: &str, values: impl IntoIterator<Item = impl Display>) {
        let mut before = "";
        for value in values {
            write!(self, "{before}{value}");
            before = separator;
        }
        writeln!(self);
    }

    /// A line with `YES` or `NO`.
    pub fn yes_no(&mut self, yes: bool) {
        self.line(if yes { "YES" } else { "NO" });
    }

    /// A line with `value` to so many decimals, never as a negative zero.
    pub fn fixed(&mut self, value: f64, decimals: usize) {
        let text = format!("{value:.decimals$}");
        let is_zero = text.bytes().all(|byte| matches!(byte, b'-' | b'0' | b'.'));
        self.line(if is_zero { text.trim_start_matches('-') } else { &text });
    }

    /// Sends what is buffered. An interactive solution calls this after each query.
    pub fn flush(&mut self) {
        self.writer.flush().expect("cannot write the output");
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: Arguments) {
        self.writer.write_fmt(text).expect("cannot write the output");
    }
}
