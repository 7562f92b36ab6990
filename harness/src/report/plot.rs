//! `scale` for a person: time against size, both on doubling scales.

use super::paint;
use super::style;
use crate::process::Limits;
use crate::scale::{Fit, SMALL_BOUND, Scaling};
use crate::text::escape::visible;
use crate::units::{Size, readable_duration};
use std::time::Duration;

const ROWS: usize = 12;
const MOST_COLUMNS: usize = 18;
const COLUMN_WIDTH: usize = 3;
const TABLE_ROWS: usize = 4;
/// The time at the bottom of the plot, in seconds.
const FLOOR: f64 = 0.0002;

/// An estimate, so to two digits at most.
fn time_text(seconds: f64) -> String {
    let unit = if seconds < 120.0 { 10f64.powf(seconds.log10().floor() - 1.0) } else { 60.0 };
    let seconds = (seconds / unit).round() * unit;
    if seconds < 86_400.0 {
        readable_duration(Duration::from_secs_f64(seconds))
    } else {
        "days".to_string()
    }
}

pub fn lines(scaling: &Scaling, limits: &Limits) -> Vec<String> {
    let (time, memory, label) = (scaling.time_fit(), scaling.memory_fit(), visible(&scaling.label));
    let mut lines = plot(scaling, time.as_ref(), limits.cpu);
    lines.push(format!("\n{label:>14}  {:>10}  {:>10}", "CPU time", "memory"));
    for point in &scaling.points[scaling.points.len().saturating_sub(TABLE_ROWS)..] {
        let (how, sign) =
            point.failure.as_ref().map_or(("measured".to_string(), ""), |(verdict, _)| {
                (format!("measured until {verdict}"), ">")
            });
        let cpu = format!("{sign}{}", readable_duration(point.cpu));
        lines.push(format!(
            "{:>14}  {cpu:>10}  {:>10}  {}",
            point.size,
            point.memory,
            paint(style::DIM, format!("{how}, slowest shape: {}", point.shape))
        ));
    }
    if scaling.failure().is_some() && (time.is_some() || memory.is_some()) {
        let largest = scaling.largest as f64;
        let seconds =
            time.as_ref().map_or("?".to_string(), |fit| format!("~{}", time_text(fit.at(largest))));
        let bytes = memory
            .as_ref()
            .map_or("?".to_string(), |fit| format!("~{}", Size(fit.at(largest) as u64)));
        lines.push(format!(
            "{:>14}  {seconds:>10}  {bytes:>10}  {}",
            scaling.largest,
            paint(style::YELLOW, "extrapolated")
        ));
    }
    let growth = |fit: &Option<Fit>| match fit {
        Some(Fit { name, rival: Some(rival), .. }) => {
            format!("grows like {name} ({rival} fits nearly as well)")
        }
        Some(Fit { name, .. }) => format!("grows like {name}"),
        None => "cannot tell how it grows from these sizes".to_string(),
    };
    let is_flat = scaling
        .points
        .iter()
        .all(|point| point.memory.0 < scaling.points[0].memory.0 + Size::mib(1).0);
    lines.push(format!(
        "\nTime: {}.\nMemory: {}.",
        growth(&time),
        if is_flat { "stays the same".to_string() } else { growth(&memory) }
    ));
    lines.push(
        match (
            scaling.failure().and_then(|point| Some((point, point.failure.as_ref()?))),
            scaling.points.last(),
        ) {
            (Some((point, (verdict, reason))), _) => {
                let verdict = paint(
                    style::of(*verdict),
                    format!("The largest input would not fit: {verdict}"),
                );
                format!(
                    "{verdict} at {label} = {} ({}): {}",
                    point.size,
                    point.shape,
                    visible(reason)
                )
            }
            (None, Some(last)) => {
                let figures = format!(
                    "{} of {}, {} of {}",
                    readable_duration(last.cpu),
                    readable_duration(limits.cpu),
                    last.memory,
                    limits.memory
                );
                format!(
                    "{} at {label} = {}, measured {figures}.",
                    paint(style::GREEN.bold(), "The largest input fits:"),
                    last.size
                )
            }
            (None, None) => String::new(),
        },
    );
    lines
}

fn plot(scaling: &Scaling, fit: Option<&Fit>, limit: Duration) -> Vec<String> {
    let measured = scaling.points.iter().map(|point| {
        (point.size, point.cpu.as_secs_f64(), if point.failure.is_some() { '✕' } else { '●' })
    });
    let beyond = scaling.unreached().filter_map(|size| Some((size, fit?.at(size as f64), '○')));
    let mut marks: Vec<(u64, f64, char)> = measured.collect();

    // The limit lies two rows from the top, which leaves room for what is beyond it.
    let (limit_row, limit) = (ROWS - 3, limit.as_secs_f64());
    let step = (limit / FLOOR.min(limit / 10.0)).ln() / limit_row as f64;
    let row_of = |seconds: f64| {
        (limit_row as f64 + (seconds / limit).ln() / step).round().clamp(0.0, ROWS as f64 - 1.0)
            as usize
    };
    let top = limit * ((ROWS - limit_row) as f64 * step).exp();
    marks.extend(beyond.take(MOST_COLUMNS / 2).take_while(|mark| mark.1 < top));
    marks.drain(..marks.len().saturating_sub(MOST_COLUMNS));
    let mut lines = Vec::new();
    for row in (0..ROWS).rev() {
        let fill = if row == limit_row { paint(style::RED, "─") } else { " ".to_string() };
        let cell = |&(_, seconds, mark): &(u64, f64, char)| {
            format!(
                "{}{}",
                fill.repeat(COLUMN_WIDTH - 1),
                if row_of(seconds) == row { mark.to_string() } else { fill.clone() }
            )
        };
        let label = if row % 3 == limit_row % 3 {
            time_text(limit * ((row as f64 - limit_row as f64) * step).exp())
        } else {
            String::new()
        };
        let end = if row == limit_row { paint(style::RED, "─ limit") } else { String::new() };
        lines.push(
            format!("{label:>8} │{}{end}", marks.iter().map(cell).collect::<String>())
                .trim_end()
                .to_string(),
        );
    }
    let (width, [first, last]) = (
        marks.len() * COLUMN_WIDTH,
        [marks.first(), marks.last()].map(|mark| mark.map_or(0, |mark| mark.0).to_string()),
    );
    lines.push(format!("{:8} └{}", "", "─".repeat(width + 1)));
    lines.push(format!(
        "{:11} {first} {last:>1$}  {2}",
        "",
        width.saturating_sub(first.len() + COLUMN_WIDTH),
        visible(&scaling.label)
    ));
    lines.push(paint(
        style::DIM,
        format!(
            "{:11} ● measured  ✕ stopped  ○ extrapolated{}",
            "",
            if scaling.largest > SMALL_BOUND { "  (sizes double)" } else { "" }
        ),
    ));
    lines
}
