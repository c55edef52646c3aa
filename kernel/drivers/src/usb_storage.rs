//! Emptying a USB drive's write cache, by the mass storage class's bulk-only transport.
//!
//! ```text
//! to the drive     [USBC, tag, length, direction, unit, a SCSI command]
//! from the drive   [that many bytes]  [USBS, tag, residue, status]
//! ```

const SYNCHRONIZE_CACHE: [u8; 10] = [0x35, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const SENSE_BYTES: usize = 18;
const REQUEST_SENSE: [u8; 6] = [0x03, 0, 0, 0, SENSE_BYTES as u8, 0];
const ILLEGAL_REQUEST: u8 = 0x05;
const TAG: &[u8] = b"S0S0";
const INWARD: u8 = 0x80;

/// A drive's two bulk endpoints. Each call gives the number of bytes that passed, unless it failed.
pub trait BulkPipes {
    /// To the drive.
    fn send(&mut self, bytes: &[u8]) -> Option<usize>;

    /// From the drive. A failure leaves the endpoint ready for another try.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<usize>;
}

/// Succeeds once the cache is empty. Many sticks have none, and call the command illegal.
pub fn flush(pipes: &mut impl BulkPipes, unit: u8) -> Option<()> {
    let mut sense = [0; SENSE_BYTES];
    let is_done = run(pipes, unit, &SYNCHRONIZE_CACHE, &mut [])?
        || run(pipes, unit, &REQUEST_SENSE, &mut sense)? && sense[2] & 0x0F == ILLEGAL_REQUEST;
    is_done.then_some(())
}

/// Runs a command that fills `answer`, and says whether the drive did as it was told.
fn run(pipes: &mut impl BulkPipes, unit: u8, command: &[u8], answer: &mut [u8]) -> Option<bool> {
    let direction = if answer.is_empty() { 0 } else { INWARD };
    let fields = [answer.len() as u8, 0, 0, 0, direction, unit, command.len() as u8];
    let mut wrapper = [b"USBC", TAG, &fields, command].concat();
    wrapper.resize(31, 0);
    pipes.send(&wrapper)?;
    // A drive may refuse a command by stalling its endpoint, and then gives the status all the same.
    if !answer.is_empty() {
        pipes.receive(answer);
    }
    let mut status = [0; 13];
    pipes.receive(&mut status).or_else(|| pipes.receive(&mut status))?;
    (status.strip_prefix(b"USBS")?.starts_with(TAG)).then_some(status[12] == 0)
}
