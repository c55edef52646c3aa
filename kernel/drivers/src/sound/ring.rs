//! The ring buffer of samples, which a card loops over.
//!
//! ```text
//!   |  silence  |#### mixed ahead ####|       silence       |
//!               ^ the card            ^ the next to be mixed
//! ```
//!
//! Each feed clears what was played since the last, so a late feed leaves a gap and not an echo. At
//! most half the ring is mixed ahead, and an interrupt comes for every quarter. By the third
//! without a feed the card has played all that and has not come round again, so the handler
//! clears the ring then.

use core::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use sector0_handover::Sound;
use sector0_platform::MAX_FEED_BYTES;

/// A ring that is playing. All positions and lengths are in 32-bit words.
pub struct SampleRing<const SILENCE: u32> {
    /// Its length is a power of two.
    words: &'static [AtomicU32],
    /// The furthest that is ever mixed ahead.
    longest_lead: usize,
    /// Where the card was at the last feed.
    played: usize,
    /// How far beyond that is mixed.
    ahead: usize,
    /// How far beyond it the last word that is not silence lies.
    audible: usize,
    /// The most that the card has played between two feeds recently, in sixteenths.
    longest_gap: usize,
}

impl<const SILENCE: u32> SampleRing<SILENCE> {
    /// The card has just begun on these words, which are silent.
    pub fn new(words: &'static [AtomicU32], longest_lead: usize) -> Self {
        Self { words, longest_lead, played: 0, ahead: 0, audible: 0, longest_gap: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.words)
    }

    /// Fills words with silence.
    pub fn wipe(words: &[AtomicU32]) {
        words.iter().for_each(|word| word.store(SILENCE, Relaxed));
    }

    /// The interrupt's part. `blocks_unfed` counts the quarters since the last feed. Says whether it
    /// has wiped the ring.
    pub fn on_quarter(words: &[AtomicU32], blocks_unfed: &AtomicU8) -> bool {
        let blocks = blocks_unfed.load(Relaxed) + 1;
        if blocks <= Sound::STALE_BLOCKS {
            blocks_unfed.store(blocks, Relaxed);
        }
        if blocks == Sound::STALE_BLOCKS {
            Self::wipe(words);
        }
        blocks == Sound::STALE_BLOCKS
    }

    /// Mixes ahead of the card, which is at `position`. `on_written` is shown the words that change.
    pub fn feed(
        &mut self,
        position: usize,
        blocks_unfed: &AtomicU8,
        mix: &mut dyn FnMut(&mut [u8]) -> bool,
        mut on_written: impl FnMut(&[AtomicU32]),
    ) {
        let length = self.words.len();
        let was_silenced = blocks_unfed.swap(0, Relaxed) == Sound::STALE_BLOCKS;
        let gap = match was_silenced {
            true => length,
            false => position.wrapping_sub(self.played) & (length - 1),
        };
        for run in self.runs(self.played, gap.min(self.audible)) {
            Self::wipe(run);
            on_written(run);
        }
        self.played = position;
        self.ahead = self.ahead.saturating_sub(gap);
        self.audible = self.audible.saturating_sub(gap);

        // Twice the longest gap, within limits. A gap is forgotten in 16 times its length.
        self.longest_gap =
            self.longest_gap.saturating_sub(gap).max(gap.min(self.longest_lead / 2) * 16);
        let lead = (self.longest_gap / 8).max(self.longest_lead / 4);
        let mut samples = [[0; 4]; MAX_FEED_BYTES / 4];
        while self.ahead < lead {
            let [run, _] = self.runs(self.played + self.ahead, lead - self.ahead);
            let count = run.len().min(samples.len());
            self.ahead += count;
            if mix(samples[..count].as_flattened_mut()) {
                for (word, four) in run.iter().zip(&samples[..count]) {
                    word.store(u32::from_le_bytes(*four), Relaxed);
                }
                on_written(&run[..count]);
                self.audible = self.ahead;
            }
        }
    }

    /// `count` words from `start` on: those before the ring's end, and those after it.
    fn runs(&self, start: usize, count: usize) -> [&'static [AtomicU32]; 2] {
        let (before, after) = self.words.split_at(start & (self.words.len() - 1));
        let first = count.min(after.len());
        [&after[..first], &before[..count - first]]
    }
}
