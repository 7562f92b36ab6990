//! Puts the result of `scale` into words, with a plot of time against size on logarithmic axes.

use super::{Console, Report, paint, style};
use crate::base::text::count;
use crate::base::text::escape::visible;
use crate::base::units::{Size, readable_duration};
use crate::description::{HashTable, Level, Pattern, Setting};
use crate::jobs::scale::{
    Base, CLEAR_TIME, Estimate, Fit, Point, SMALL_BOUND, ScaleResult, Shape, Tried,
};
use std::fmt::{self, Display, Formatter};
use std::time::Duration;

const ROWS: usize = 12;
/// The time limit is two rows from the top, so that times beyond it can be shown.
const LIMIT_ROW: usize = ROWS - 3;
const MAX_COLUMNS: usize = 18;
const COLUMN_WIDTH: usize = 3;
const TABLE_ROWS: usize = 4;
/// The time at the bottom of the plot, in seconds.
const BOTTOM_SECONDS: f64 = 0.0002;

/// Writes an estimated time, with two significant digits at most.
fn time_text(seconds: f64) -> String {
    let unit = if seconds < 120.0 { 10f64.powf(seconds.log10().floor() - 1.0) } else { 60.0 };
    let seconds = (seconds / unit).round() * unit;
    if seconds < 86_400.0 {
        readable_duration(Duration::from_secs_f64(seconds))
    } else {
        "days".to_string()
    }
}

pub fn show_progress(console: &Console, size: u64) {
    console.progress(|| format!("  measuring at size {size}"));
}

impl Report for ScaleResult {
    fn show(&self, console: &Console) {
        console
            .line(format!("{}  CPU time against size", paint(style::BOLD, visible(&self.problem))));
        if !self.is_too_quick() && self.measured.len() > 1 {
            plot(self).iter().for_each(|line| console.line(line));
        }
        table(self).iter().for_each(|line| console.line(line));
        let time = match self.is_too_quick() {
            true => format!(
                "cannot tell how it grows, as every run is under {}",
                readable_duration(CLEAR_TIME)
            ),
            false => growth(&self.time_growth),
        };
        let first = self.measured.first().map_or(0, |point| point.memory.0);
        let flat_bound = Size(first + Size::mib(1).0);
        let is_flat = self.measured.iter().all(|point| point.memory < flat_bound);
        console.line(format!(
            "\nTime: {time}.\nMemory: {}.",
            if is_flat { format!("stays under {flat_bound}") } else { growth(&self.memory_growth) }
        ));
        tried_lines(&self.tried).iter().for_each(|line| console.line(line));
        self.measured.last().iter().for_each(|last| console.line(conclusion(self, last)));
        if self.fits {
            self.unread.iter().for_each(|doubt| {
                console.say(format!("  note: the description leaves this out: {doubt}"))
            });
        } else {
            super::doubt::show(console, &self.doubts);
        }
    }
}

impl Display for Shape {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self.base {
            Base::Values(pattern) => out.write_str(pattern_name(pattern))?,
            Base::ManyTests => write!(out, "many tests")?,
            Base::Seed(seed) => write!(out, "seed {seed}")?,
        }
        self.tuning.0.iter().try_for_each(|(parameter, setting)| {
            let how = match *setting {
                Setting::Level(Level::Lowest) => "lowest",
                Setting::Level(Level::SecondLowest) => "second lowest",
                Setting::Level(Level::Root) => "at its square root",
                Setting::Level(Level::Middle) => "halfway",
                Setting::Level(Level::Highest) => "highest",
                Setting::Level(Level::Prime) => "at its largest prime",
                Setting::Level(Level::Power(exponent)) => &format!("nearest 1e{exponent}"),
                Setting::Pattern(pattern) => pattern_name(pattern),
                Setting::NumberClass(_) => "at notable values",
                Setting::Number(number) => &format!("near {number}"),
                Setting::Reuse(_) => "reusing earlier ones",
            };
            write!(out, ", {} {how}", parameter.name)
        })
    }
}

fn pattern_name(pattern: Pattern) -> &'static str {
    use Pattern::*;
    match pattern {
        Random => "random",
        Ascending => "ascending",
        Descending => "descending",
        Highest => "all largest",
        Lowest => "all smallest",
        Equal => "all equal",
        FewValues => "with few values",
        Extremes => "at the extremes",
        Negative => "negative",
        Runs => "in runs",
        Alternating => "alternating",
        Mirrored => "mirrored",
        Sparse => "mostly smallest",
        Caterpillar => "a caterpillar",
        Chain => "a chain",
        ChainBack => "a chain backwards",
        Cycle => "one cycle",
        Dense => "a dense graph",
        Colliding(HashTable::Buckets(_)) => {
            "keys that collide in an unordered container's hash table"
        }
        Colliding(HashTable::PythonDict) => "keys that collide in a dict's hash table",
        Colliding(HashTable::PythonSet) => "keys that collide in a set's hash table",
        Colliding(HashTable::Pypy) => "keys that collide in PyPy's hash tables",
    }
}

fn tried_lines(tried: &Tried) -> Vec<String> {
    let mut summary = format!("Tried {}", count(tried.inputs, "input"));
    if !tried.varied.is_empty() {
        summary += &format!(", varying {}", tried.varied.join(", "));
    }
    summary += if tried.ran_out_of_time { ", until the time was up." } else { "." };
    let mut lines = vec![summary];
    if tried.smaller > 0 {
        lines.push(format!(
            "{} came out smaller than shown: no way was found to meet the conditions at that size.",
            count(tried.smaller, "input")
        ));
    }
    if tried.unfinished > 0 {
        lines.push(format!("The finishing program left out {}.", count(tried.unfinished, "input")));
    }
    if tried.shared > 0 {
        lines.push(format!(
            "Left out {} on which the reference fails too.",
            count(tried.shared, "input")
        ));
    }
    if let Some(fault) = &tried.first_fault {
        lines.push(format!("Left out {}, such as: {fault}", count(tried.invalid, "invalid input")));
    }
    for error in &tried.skipped_validators {
        lines.push(format!("Skipped a validator: {error}"));
    }
    lines.into_iter().map(visible).collect()
}

/// Whether the point's shape sets what grows. The size is then only a cap on the other lengths.
fn sets_size_parameter(result: &ScaleResult, point: &Point) -> bool {
    point.shape.tuning.0.iter().any(|(parameter, _)| parameter.name == result.label)
}

/// The label of the axis of sizes.
fn axis(result: &ScaleResult) -> String {
    let is_cap = result.measured.iter().any(|point| sets_size_parameter(result, point));
    visible(if is_cap { "size" } else { &result.label }).to_string()
}

fn table(result: &ScaleResult) -> Vec<String> {
    let mut lines = vec![format!("\n{:>14}  {:>10}  {:>10}", axis(result), "CPU time", "memory")];
    for point in &result.measured[result.measured.len().saturating_sub(TABLE_ROWS)..] {
        let (how, sign) = match point.verdict {
            Some(verdict) => (format!("measured until {verdict}"), ">"),
            None if point.is_smaller => ("measured on a smaller input".to_string(), ""),
            None => ("measured".to_string(), ""),
        };
        let cpu = format!("{sign}{}", readable_duration(point.cpu));
        let remark = paint(style::DIM, how);
        lines.push(format!("{:>14}  {cpu:>10}  {:>10}  {remark}", point.size, point.memory));
    }
    if let Some(Estimate { cpu_ms, memory_kib }) = result.extrapolated
        && cpu_ms.or(memory_kib).is_some()
    {
        let time = cpu_ms.map_or("?".to_string(), |ms| format!("~{}", time_text(ms / 1000.0)));
        let memory =
            memory_kib.map_or("?".to_string(), |kib| format!("~{}", Size((kib * 1024.0) as u64)));
        let remark = paint(style::YELLOW, "extrapolated");
        lines.push(format!("{:>14}  {time:>10}  {memory:>10}  {remark}", result.largest_size));
    }
    lines
}

fn growth(fit: &Option<Fit>) -> String {
    match fit {
        Some(Fit { name, rival: Some(rival), .. }) => {
            format!("grows like {name} ({rival} fits nearly as well)")
        }
        Some(Fit { name, .. }) => format!("grows like {name}"),
        None => "cannot tell how it grows from these sizes".to_string(),
    }
}

pub(super) fn place_of(result: &ScaleResult, point: &Point) -> String {
    let near = if point.is_smaller { "below" } else { "at" };
    if sets_size_parameter(result, point) {
        format!("{near} size {}", point.size)
    } else {
        format!("{near} {} = {}", visible(&result.label), point.size)
    }
}

fn conclusion(result: &ScaleResult, last: &Point) -> String {
    let place = place_of(result, last);
    let limits = result.limits;
    match &last.failure {
        Some(cause) => format!(
            "{} {place} ({}): {}",
            paint(style::of(cause.verdict()), format!("It does not fit: {}", cause.verdict())),
            last.shape,
            visible(cause.to_string())
        ),
        None if result.tried.shared > 0 => format!(
            "{} the solution fails on {}, but so does the reference.",
            paint(style::YELLOW.bold(), "It cannot tell:"),
            count(result.tried.shared, "input")
        ),
        None => format!(
            "{} the slowest, {place} ({}), took {} of {}; none took over {} of {}.",
            paint(style::GREEN.bold(), "No slow input found:"),
            last.shape,
            readable_duration(last.cpu),
            readable_duration(limits.cpu),
            last.memory,
            limits.memory
        ),
    }
}

/// One column of the plot.
struct Mark {
    size: u64,
    seconds: f64,
    symbol: char,
}

/// Converts between rows and times. Each row is the same factor above the one below it.
struct TimeAxis {
    limit: f64,
    log_step: f64,
}

impl TimeAxis {
    fn new(limit: Duration) -> TimeAxis {
        let limit = limit.as_secs_f64();
        let bottom = BOTTOM_SECONDS.min(limit / 10.0);
        TimeAxis { limit, log_step: (limit / bottom).ln() / LIMIT_ROW as f64 }
    }

    fn row_of(&self, seconds: f64) -> usize {
        let row = LIMIT_ROW as f64 + (seconds / self.limit).ln() / self.log_step;
        row.round().clamp(0.0, ROWS as f64 - 1.0) as usize
    }

    fn seconds_at(&self, row: usize) -> f64 {
        self.limit * ((row as f64 - LIMIT_ROW as f64) * self.log_step).exp()
    }
}

fn plot(result: &ScaleResult) -> Vec<String> {
    let time_axis = TimeAxis::new(result.limits.cpu);
    let marks = marks(result, time_axis.seconds_at(ROWS));
    let mut lines: Vec<String> =
        (0..ROWS).rev().map(|row| plot_row(row, &marks, &time_axis)).collect();
    let width = marks.len() * COLUMN_WIDTH;
    lines.push(format!("{:8} └{}", "", "─".repeat(width + 1)));
    let [first, last] =
        [marks.first(), marks.last()].map(|mark| mark.map_or(0, |mark| mark.size).to_string());
    let gap = width.saturating_sub(first.len() + COLUMN_WIDTH);
    lines.push(format!("{:11} {first} {last:>gap$}  {}", "", axis(result)));
    let remark = if result.largest_size > SMALL_BOUND { "  (sizes double)" } else { "" };
    let legend = format!("{:11} ● measured  ✕ stopped  ○ extrapolated{remark}", "");
    lines.push(paint(style::DIM, legend));
    lines
}

/// The measured points, then the extrapolated ones below `top_seconds`. Only the last ones fit.
fn marks(result: &ScaleResult, top_seconds: f64) -> Vec<Mark> {
    let measured = result.measured.iter().map(|point| Mark {
        size: point.size,
        seconds: point.cpu.as_secs_f64(),
        symbol: if point.failure.is_some() { '✕' } else { '●' },
    });
    let mut marks: Vec<Mark> = measured.collect();
    if let Some(fit) = &result.time_growth {
        let extrapolate = |size: u64| Mark { size, seconds: fit.at(size as f64), symbol: '○' };
        let extrapolated = result.unreached().take(MAX_COLUMNS / 2).map(extrapolate);
        marks.extend(extrapolated.take_while(|mark| mark.seconds < top_seconds));
    }
    marks.drain(..marks.len().saturating_sub(MAX_COLUMNS));
    marks
}

fn plot_row(row: usize, marks: &[Mark], time_axis: &TimeAxis) -> String {
    let has_label = row % 3 == LIMIT_ROW % 3;
    let label = if has_label { time_text(time_axis.seconds_at(row)) } else { String::new() };
    let fill = if row == LIMIT_ROW { paint(style::RED, "─") } else { " ".to_string() };
    let mut line = format!("{label:>8} │");
    for mark in marks {
        line += &fill.repeat(COLUMN_WIDTH - 1);
        if time_axis.row_of(mark.seconds) == row {
            line.push(mark.symbol);
        } else {
            line += &fill;
        }
    }
    if row == LIMIT_ROW {
        line += &paint(style::RED, "─ limit");
    }
    line.trim_end().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jobs::scale::simulation::slow_when;

    fn conclusion_of(result: &ScaleResult) -> String {
        let painted = conclusion(result, result.measured.last().unwrap());
        anstream::adapter::strip_str(&painted).to_string()
    }

    #[test]
    fn a_failure_is_placed_by_the_name_of_what_grows() {
        let description = "n: 1..=2000, k: 1..=n; a: [1..=9; n]";
        let text = conclusion_of(&slow_when(description, |v| v[1] * (v[0] - v[1]) > 500_000));
        assert!(text.contains("does not fit: TLE at n = 2000"), "{text}");
    }

    #[test]
    fn a_size_that_only_caps_the_lengths_has_no_name() {
        let grid = "n: 1..=2000, m: 1..=2000; require n * m <= 2000; grid('.#', n, m)";
        let text = conclusion_of(&slow_when(grid, |v| v[0] * v[1] * v[1] > 3_000_000));
        assert!(text.contains("TLE at size 2000") && text.contains("n lowest"), "{text}");
    }

    #[test]
    fn an_input_that_came_out_smaller_is_shown_so() {
        let description = "a: [1..=5; 1..=128]; require count(a, a[i]) <= 2";
        let result = slow_when(description, |v| v.len() > 8);
        assert!(conclusion_of(&result).contains("TLE below len(a) = "));
        assert!(tried_lines(&result.tried).concat().contains("smaller than shown"));
    }
}
