//! The messages between a runner and its supervisor.
//!
//! A request is a length, then that many bytes; the program's three streams travel with it.
//! A length of zero asks for the running program to be stopped. A reply is a row of numbers.

use crate::base::units::Size;
use crate::process::{ContainmentGaps, Execution, Exit, Job, Limits, Stop};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags};
use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::time::Duration;

const STOPS: [Stop; 6] =
    [Stop::Cpu, Stop::Idle, Stop::Wall, Stop::Memory, Stop::Stack, Stop::Output];
const REQUEST_NUMBERS: usize = 6;
const REPLY_NUMBERS: usize = 9;

pub enum Request {
    Run(Job, [OwnedFd; 3]),
    Stop,
    /// The harness has ended.
    Closed,
}

pub fn send_job(mut socket: &UnixStream, job: &Job, streams: [BorrowedFd; 3]) -> io::Result<()> {
    let Limits { cpu, idle, memory, stack, output } = job.limits;
    let mut message = vec![0; 4];
    let numbers =
        [micros(cpu), micros(idle), memory.0, stack.0, output.0, job.command.len() as u64];
    message.extend(numbers.iter().flat_map(|number| number.to_ne_bytes()));
    let folder = job.folder.clone().unwrap_or_default().into_os_string();
    for word in [&folder].into_iter().chain(&job.command).chain(&job.environment) {
        if word.as_bytes().contains(&0) {
            return Err(io::Error::other("an argument holds a NUL byte"));
        }
        message.extend(word.as_bytes().iter().chain(&[0]));
    }
    let length = message.len() as u32 - 4;
    message[..4].copy_from_slice(&length.to_ne_bytes());

    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&streams));
    let sent = retry_on_intr(|| {
        net::sendmsg(socket, &[IoSlice::new(&message)], &mut control, SendFlags::empty())
    })?;
    socket.write_all(&message[sent..])
}

pub fn send_stop(mut socket: &UnixStream) -> io::Result<()> {
    socket.write_all(&[0; 4])
}

pub fn receive_request(mut socket: &UnixStream) -> io::Result<Request> {
    let mut length = [0; 4];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        net::recvmsg(socket, &mut [IoSliceMut::new(&mut length)], &mut control, RecvFlags::empty())
    })?;
    if received.bytes == 0 {
        return Ok(Request::Closed);
    }
    socket.read_exact(&mut length[received.bytes..])?;
    let mut message = vec![0; u32::from_ne_bytes(length) as usize];
    socket.read_exact(&mut message)?;
    let Some((numbers, [words @ .., 0])) = message.split_at_checked(8 * REQUEST_NUMBERS) else {
        return Ok(Request::Stop);
    };
    let streams: Vec<OwnedFd> = match control.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(streams)) => streams.collect(),
        _ => Vec::new(),
    };
    streams.iter().try_for_each(|stream| fcntl_setfd(stream, FdFlags::CLOEXEC))?;

    let [cpu, idle, memory, stack, output, arguments] = read_numbers::<REQUEST_NUMBERS>(numbers);
    let mut words = words.split(|&byte| byte == 0).map(|word| OsString::from_vec(word.to_vec()));
    let job = Job {
        folder: words.next().filter(|folder| !folder.is_empty()).map(Into::into),
        command: words.by_ref().take(arguments as usize).collect(),
        environment: words.collect(),
        limits: Limits {
            cpu: Duration::from_micros(cpu),
            idle: Duration::from_micros(idle),
            memory: Size(memory),
            stack: Size(stack),
            output: Size(output),
        },
    };
    Ok(Request::Run(job, streams.try_into().map_err(|_| io::Error::other("streams were lost"))?))
}

/// `outcome` is an error if the program could not be started.
pub fn send_reply(
    mut socket: &UnixStream,
    outcome: io::Result<Execution>,
    gaps: ContainmentGaps,
) -> io::Result<()> {
    let gaps =
        u64::from(gaps.files) | u64::from(gaps.network) << 1 | u64::from(gaps.processes) << 2;
    let numbers: [u64; REPLY_NUMBERS] = match outcome {
        Err(error) => [gaps, error.raw_os_error().unwrap_or(libc::EIO) as u64, 0, 0, 0, 0, 0, 0, 0],
        Ok(Execution { exit, stopped, cpu, wall, memory, is_memory_upper_bound, was_denied }) => {
            let (code, signal) = match exit {
                Exit::Code(code) => (code as u64, 0),
                Exit::Signal(signal) => (0, signal as u64),
            };
            let stop = STOPS.iter().take_while(|&&stop| Some(stop) != stopped).count() as u64;
            let flags = u64::from(was_denied) | u64::from(is_memory_upper_bound) << 1;
            [gaps, 0, code, signal, stop, micros(cpu), micros(wall), memory.0, flags]
        }
    };
    socket.write_all(numbers.map(u64::to_ne_bytes).as_flattened())
}

pub fn receive_reply(
    mut socket: &UnixStream,
) -> io::Result<(io::Result<Execution>, ContainmentGaps)> {
    let mut bytes = [0; 8 * REPLY_NUMBERS];
    socket.read_exact(&mut bytes)?;
    let [gaps, error, code, signal, stop, cpu, wall, memory, flags] =
        read_numbers::<REPLY_NUMBERS>(&bytes);
    let execution = Execution {
        exit: if signal == 0 { Exit::Code(code as i32) } else { Exit::Signal(signal as i32) },
        stopped: STOPS.get(stop as usize).copied(),
        cpu: Duration::from_micros(cpu),
        wall: Duration::from_micros(wall),
        memory: Size(memory),
        is_memory_upper_bound: flags & 2 != 0,
        was_denied: flags & 1 != 0,
    };
    let outcome =
        if error == 0 { Ok(execution) } else { Err(io::Error::from_raw_os_error(error as i32)) };
    Ok((
        outcome,
        ContainmentGaps { files: gaps & 1 != 0, network: gaps & 2 != 0, processes: gaps & 4 != 0 },
    ))
}

fn micros(duration: Duration) -> u64 {
    duration.as_micros().try_into().unwrap_or(u64::MAX)
}

fn read_numbers<const COUNT: usize>(bytes: &[u8]) -> [u64; COUNT] {
    std::array::from_fn(|index| u64::from_ne_bytes(bytes.as_chunks().0[index]))
}
