//! The sine and arctangent tables, summed from their series in 128-bit integers at compile time.

/// Binary places that the sums carry.
const PLACES: u32 = 60;
const ONE: i128 = 1 << PLACES;
const PI: i128 = 4 * arctangent(1, 1);

/// Table steps in a quarter turn.
pub const SINE_STEPS: usize = 256;
/// Table steps from a slope of 0 to a slope of 1.
pub const SLOPE_STEPS: usize = 256;

/// The sine of `i` steps, with 30 binary places. It runs one step past the quarter turn, so that
/// the quarter turn itself has a neighbour to interpolate with.
pub static SINE: [i32; SINE_STEPS + 2] = {
    let mut table = [0; SINE_STEPS + 2];
    let mut i = 0;
    while i < table.len() {
        let radians = PI * i as i128 / (2 * SINE_STEPS as i128);
        table[i] = ((sine(radians) + (1 << 29)) >> 30) as i32;
        i += 1;
    }
    table
};

/// The binary angle whose tangent is `i / SLOPE_STEPS`, also with one step to spare.
pub static ARCTANGENT: [u32; SLOPE_STEPS + 2] = {
    let mut table = [0; SLOPE_STEPS + 2];
    let mut i = 0;
    while i < table.len() {
        table[i] = (((arctangent(i as i128, SLOPE_STEPS as i128) << 31) + PI / 2) / PI) as u32;
        i += 1;
    }
    table
};

/// Taylor's series: x - x^3/3! + x^5/5! - ...
const fn sine(radians: i128) -> i128 {
    let square = (radians * radians) >> PLACES;
    let (mut sum, mut term, mut n) = (0, radians, 1);
    while term != 0 {
        sum += term;
        term = -term * square / (ONE * (n + 1) * (n + 2));
        n += 2;
    }
    sum
}

/// Euler's series for the arctangent of `rise / run`, whose terms about halve at a slope of 1.
const fn arctangent(rise: i128, run: i128) -> i128 {
    let squares = rise * rise + run * run;
    let (mut sum, mut term, mut n) = (0, ONE * rise * run / squares, 1);
    while term != 0 {
        sum += term;
        term = term * 2 * n * rise * rise / ((2 * n + 1) * squares);
        n += 1;
    }
    sum
}
