//! Whole numbers packed into as few bits as their size needs.

/// The four widths among which a number picks with two bits. The last must hold any value.
pub(super) type Widths = [u32; 4];

pub(super) struct BitWriter<'a> {
    bytes: &'a mut Vec<u8>,
    /// Bits that do not yet fill a byte, lowest first.
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitWriter<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self { bytes, pending: 0, pending_bits: 0 }
    }

    /// Writes the lowest `width` bits of `value`.
    pub fn bits(&mut self, value: u32, width: u32) {
        self.pending |= (u64::from(value) & ((1 << width) - 1)) << self.pending_bits;
        self.pending_bits += width;
        while self.pending_bits >= 8 {
            self.bytes.push(self.pending as u8);
            self.pending >>= 8;
            self.pending_bits -= 8;
        }
    }

    pub fn flag(&mut self, flag: bool) {
        self.bits(flag.into(), 1);
    }

    pub fn number(&mut self, value: u32, widths: Widths) {
        let needed = u32::BITS - value.leading_zeros();
        let choice = widths.iter().position(|width| needed <= *width).unwrap_or(3);
        self.bits(choice as u32, 2);
        self.bits(value, widths[choice]);
    }

    /// Pads the last byte with zeros.
    pub fn finish(mut self) {
        self.bits(0, (8 - self.pending_bits) % 8);
    }
}

/// Each read gives `None` past the end.
pub(super) struct BitReader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    pending: u64,
    pending_bits: u32,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes: bytes.iter(), pending: 0, pending_bits: 0 }
    }

    pub fn bits(&mut self, width: u32) -> Option<u32> {
        while self.pending_bits < width {
            self.pending |= u64::from(*self.bytes.next()?) << self.pending_bits;
            self.pending_bits += 8;
        }
        let value = self.pending & ((1 << width) - 1);
        self.pending >>= width;
        self.pending_bits -= width;
        Some(value as u32)
    }

    pub fn flag(&mut self) -> Option<bool> {
        self.bits(1).map(|bit| bit == 1)
    }

    pub fn number(&mut self, widths: Widths) -> Option<u32> {
        let choice = self.bits(2)?;
        self.bits(widths[choice as usize])
    }

    /// Whether only padding is left.
    pub fn is_finished(&self) -> bool {
        self.bytes.len() == 0 && self.pending == 0
    }
}
