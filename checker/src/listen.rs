//! `listen`: taking problems from a browser extension on this machine.
//!
//! `tiny_http` allocates whatever length a request claims, even one that is refused, so only the parser is a crate's.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, thread};

use scramble_runner::{ByteSize, folder_of, lock};

use crate::fault::Fault;
use crate::files::{Files, storing};

const LARGEST_BODY: ByteSize = ByteSize::from_mib(16);
const LONGEST_HEAD: usize = 16 << 10;
const MOST_CONNECTIONS: usize = 64;
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

/// An HTTP status, and the reason.
type Refusal = (u16, String);

pub enum Event<'a> {
    Stored { folder: &'a Path, tests: usize, is_new: bool },
    Refused(&'a str),
}

/// Gives the name and the files of a problem that was sent.
type Unpack = fn(&[u8]) -> Result<(String, Files), String>;

pub struct Listener<'a> {
    sockets: Vec<TcpListener>,
    folder: &'a Path,
    pub port: u16,
}

impl<'a> Listener<'a> {
    /// Port 0 takes any that is free.
    pub fn bind(folder: &'a Path, port: u16) -> Result<Self, Fault> {
        storing::make_folder(folder)?;
        let unusable = |error| {
            Fault::unusable(
                format_args!("port {port}"),
                format_args!(
                    "{error}; give another with --port, and add it in the extension's options"
                ),
            )
        };
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(unusable)?;
        let port = socket.local_addr().map_err(unusable)?.port();
        // A browser may take `localhost` for either.
        Ok(Self {
            sockets: [socket]
                .into_iter()
                .chain(TcpListener::bind((Ipv6Addr::LOCALHOST, port)))
                .collect(),
            folder,
            port,
        })
    }

    /// Goes on until the process ends.
    pub fn serve(&self, unpack: Unpack, observe: &(dyn Fn(Event) + Sync)) {
        let (open, writing) = (AtomicUsize::new(0), Mutex::new(()));
        let handle = |mut stream: TcpStream| {
            let outcome = body(&mut stream).and_then(|body| {
                let (name, files) =
                    unpack(&body).map_err(|cause| (400, format!("it is no problem: {cause}")))?;
                let _writing = lock(&writing);
                let (folder, is_new) = store(self.folder, &name, &files)
                    .map_err(|error| (500, format!("it could not be written: {error}")))?;
                observe(Event::Stored { folder: &folder, tests: files.len() / 2, is_new });
                Ok(())
            });
            let status = outcome.map_or_else(
                |(status, reason)| {
                    observe(Event::Refused(&reason));
                    status
                },
                |()| 200,
            );
            let _ = stream
                .write_all(
                    format!("HTTP/1.1 {status} \r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
                        .as_bytes(),
                )
                .and_then(|()| stream.shutdown(Shutdown::Write));
            // Closing on unread bytes would lose the reply.
            let _ = io::copy(&mut stream.take(8 * LARGEST_BODY.bytes()), &mut io::sink());
            open.fetch_sub(1, Ordering::Relaxed);
        };
        thread::scope(|scope| {
            for socket in &self.sockets {
                scope.spawn(|| {
                    for stream in socket.incoming().flatten() {
                        if open.fetch_add(1, Ordering::Relaxed) < MOST_CONNECTIONS {
                            drop(scope.spawn(|| handle(stream)))
                        } else {
                            handle(stream)
                        }
                    }
                });
            }
        });
    }
}

fn body(stream: &mut TcpStream) -> Result<Vec<u8>, Refusal> {
    let broken = |cause: &dyn std::fmt::Display| (400, format!("it is no whole request: {cause}"));
    stream.set_read_timeout(Some(LONGEST_SILENCE)).map_err(|error| broken(&error))?;
    let (mut received, mut block) = (Vec::new(), [0; 4096]);
    let (start, length) = loop {
        let count = stream.read(&mut block).map_err(|error| broken(&error))?;
        received.extend(&block[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&received).map_err(|error| broken(&error))? {
            httparse::Status::Complete(start) => break (start, allowed_body_length(&request)?),
            _ if count == 0 || received.len() > LONGEST_HEAD => {
                return Err(broken(&"its head has no end"));
            }
            _ => {}
        }
    };
    let mut body = received.split_off(start);
    let known = body.len().min(length);
    body.resize(length, 0);
    stream.read_exact(&mut body[known..]).map_err(|error| broken(&error))?;
    Ok(body)
}

/// A web page either gives its address as the origin, or cannot send JSON without asking first.
fn allowed_body_length(request: &httparse::Request) -> Result<usize, Refusal> {
    let header = |name: &str| {
        request
            .headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name))
            .map(|header| String::from_utf8_lossy(header.value).to_lowercase())
    };
    let is_an_extensions = |origin: &str| {
        origin == "null"
            || origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    if let Some(origin) = header("origin").filter(|origin| !is_an_extensions(origin)) {
        return Err((
            403,
            format!("it comes from the web page {}", scramble_solver::text::quote(origin)),
        ));
    }
    if request.method != Some("POST")
        || !header("content-type").is_some_and(|kind| kind.starts_with("application/json"))
    {
        return Err((415, "it is no POST of application/json".to_owned()));
    }
    let length = header("content-length")
        .and_then(|length| length.trim().parse::<u64>().ok())
        .ok_or((411, "it states no length".to_owned()))?;
    if length > LARGEST_BODY.bytes() {
        Err((413, format!("it is larger than {LARGEST_BODY}")))
    } else {
        Ok(length as usize)
    }
}

/// Into a new folder, unless one already has just these files. Says which.
fn store(root: &Path, name: &str, files: &Files) -> io::Result<(PathBuf, bool)> {
    let words: Vec<_> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let stem: String = if words.is_empty() {
        "problem".to_owned()
    } else {
        words.join("-").chars().take(50).collect()
    };
    for number in 1_u32.. {
        let folder = root.join(if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
        match fs::create_dir(&folder) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_)
                if files.iter().all(|(path, content)| {
                    fs::read(folder.join(path)).is_ok_and(|found| found == *content)
                }) =>
            {
                return Ok((folder, false));
            }
            Err(_) => {}
            Ok(()) => {
                files.iter().try_for_each(|(path, content)| {
                    fs::create_dir_all(folder_of(&folder.join(path)))
                        .and_then(|()| fs::write(folder.join(path), content))
                })?;
                return Ok((folder, true));
            }
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
