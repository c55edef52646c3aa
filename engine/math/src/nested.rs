//! One loop within another, as an iterator.
//!
//! `flat_map` does the same, but it can be walked from both ends, and is quick only where it is
//! built for speed. This becomes two plain loops in code that is built for size too.

/// The items of `inner(item)`, for each item of `outer`.
#[inline(always)]
pub fn nested<Outer: Iterator, Inner: Iterator>(
    outer: Outer,
    inner: impl FnMut(Outer::Item) -> Inner,
) -> impl Iterator<Item = Inner::Item> {
    Nested { outer, inner, current: None }
}

struct Nested<Outer, Make, Inner> {
    outer: Outer,
    inner: Make,
    current: Option<Inner>,
}

impl<Outer: Iterator, Make: FnMut(Outer::Item) -> Inner, Inner: Iterator> Iterator
    for Nested<Outer, Make, Inner>
{
    type Item = Inner::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<Inner::Item> {
        loop {
            if let Some(current) = &mut self.current
                && let Some(item) = current.next()
            {
                return Some(item);
            }
            self.current = Some((self.inner)(self.outer.next()?));
        }
    }
}
