//! A request that the server has made to a listener of a test's own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use ureq::http::{HeaderMap, HeaderName, HeaderValue};

pub(crate) struct Caught {
    pub(crate) path: String,
    pub(crate) headers: HeaderMap,
    pub(crate) body: Vec<u8>,
    stream: TcpStream,
}

impl Caught {
    /// `None` if none has come, or its sender was killed before it had written all.
    pub(crate) fn at(listener: &TcpListener) -> Option<Self> {
        listener.set_nonblocking(true).unwrap();
        let (stream, _) = listener.accept().ok()?;
        stream.set_nonblocking(false).unwrap();
        let mut reader = BufReader::new(&stream);
        let mut lines = reader.by_ref().lines().map_while(Result::ok);
        let path = lines.next()?.split(' ').nth(1)?.to_owned();
        let headers = HeaderMap::from_iter(lines.map_while(|line| {
            let (name, value) = line.split_once(": ")?;
            Some((
                name.parse::<HeaderName>().unwrap(),
                value.parse::<HeaderValue>().unwrap(),
            ))
        }));
        let mut body = vec![
            0;
            headers
                .get("content-length")?
                .to_str()
                .unwrap()
                .parse()
                .unwrap()
        ];
        reader.read_exact(&mut body).ok()?;
        Some(Self {
            path,
            headers,
            body,
            stream,
        })
    }

    /// `head` is a status, and perhaps headers. The sender may have gone.
    pub(crate) fn answer(&self, head: &str) {
        let _ = write!(
            &self.stream,
            "HTTP/1.1 {head}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
        );
    }
}
