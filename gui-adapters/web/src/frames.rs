//! WebSocket frames as streams. The libraries hand over only whole messages, which they would hold before the daemon's
//! limits could apply.

use std::io::{self, Cursor};

use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tungstenite::protocol::frame::{
    FrameHeader,
    coding::{CloseCode, Control, OpCode},
};

const MAX_CONTROL_BYTES: u64 = 125;

/// A client's frame whose header has been read.
pub(crate) struct Incoming {
    pub(crate) opcode: OpCode,
    /// Whether it ends its message.
    pub(crate) is_final: bool,
    /// Turned so that it begins with the key of the next byte.
    mask: [u8; 4],
    unread: u64,
}

impl Incoming {
    /// A frame that RFC 6455 forbids is [`InvalidData`](io::ErrorKind::InvalidData).
    pub(crate) async fn begin(input: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Self> {
        let mut bytes = Vec::new();
        let (header, unread) = loop {
            bytes.push(input.read_u8().await?);
            if let Some(parsed) = FrameHeader::parse(&mut Cursor::new(&bytes)).map_err(forbidden)? {
                break parsed;
            }
        };
        let FrameHeader { opcode, is_final, mask: Some(mask), rsv1: false, rsv2: false, rsv3: false } = header else {
            return Err(forbidden("a frame must be masked, and use no extension"));
        };
        if matches!(opcode, OpCode::Control(_)) && (!is_final || unread > MAX_CONTROL_BYTES) {
            return Err(forbidden("a control frame must be whole and short"));
        }
        Ok(Self { opcode, is_final, mask, unread })
    }

    /// As much of the payload as has arrived, and `None` at its end.
    pub(crate) async fn piece(&mut self, input: &mut (impl AsyncBufRead + Unpin)) -> io::Result<Option<Vec<u8>>> {
        if self.unread == 0 {
            return Ok(None);
        }
        let arrived = input.fill_buf().await?.iter().take(self.unread.try_into().unwrap_or(usize::MAX));
        let piece: Vec<u8> = arrived.zip(self.mask.iter().cycle()).map(|(byte, key)| byte ^ key).collect();
        if piece.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        input.consume(piece.len());
        self.mask.rotate_left(piece.len() % 4);
        self.unread -= piece.len() as u64;
        Ok(Some(piece))
    }
}

pub(crate) fn forbidden(why: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, why.to_string())
}

/// The frames to a client. Nothing follows the closing one.
pub(crate) struct Outgoing<W>(Option<W>);

impl<W: AsyncWrite + Unpin> Outgoing<W> {
    pub(crate) fn new(output: W) -> Self {
        Self(Some(output))
    }

    pub(crate) async fn send(&mut self, opcode: OpCode, payload: &[u8]) -> io::Result<()> {
        let Some(output) = &mut self.0 else { return Ok(()) };
        let (header, mut frame) = (FrameHeader { opcode, ..FrameHeader::default() }, Vec::new());
        header.format(payload.len() as u64, &mut frame).map_err(io::Error::other)?;
        frame.extend(payload);
        output.write_all(&frame).await
    }

    pub(crate) async fn close(&mut self, code: CloseCode, reason: &str) -> io::Result<()> {
        let payload = [&u16::from(code).to_be_bytes(), reason.as_bytes()].concat();
        let sent = self.send(OpCode::Control(Control::Close), &payload).await;
        self.0 = None;
        sent
    }
}
