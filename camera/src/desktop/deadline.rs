use std::cell::Cell;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// A socket with a deadline for the whole of a request or a frame, which a trickle of bytes can't put off.
pub struct Timed {
    pub socket: TcpStream,
    pub deadline: Deadline,
}

/// Clones are one deadline.
#[derive(Clone)]
pub struct Deadline {
    allowed: Duration,
    since: Rc<Cell<Instant>>,
}

impl Deadline {
    pub fn after(allowed: Duration) -> Self {
        Self { allowed, since: Rc::new(Cell::new(Instant::now())) }
    }

    /// Allows as long again, from now.
    pub fn renew(&self) {
        self.since.set(Instant::now());
    }
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.allowed.checked_sub(self.deadline.since.get().elapsed());
        self.socket.set_read_timeout(Some(left.filter(|left| !left.is_zero()).ok_or(io::ErrorKind::TimedOut)?))?;
        self.socket.read(buffer)
    }
}

impl Write for Timed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.flush()
    }
}
