//! Finds room for rectangles in a square, on shelves of like height.

/// Heights are rounded up to a multiple of this, so that like sprites share a shelf.
const STEP: u32 = 16;

pub(super) struct Shelves {
    side: u32,
    shelves: Vec<Shelf>,
}

struct Shelf {
    top: u32,
    height: u32,
    filled: u32,
}

impl Shelves {
    pub fn new(side: u32) -> Self {
        Self {
            side,
            shelves: Vec::new(),
        }
    }

    /// The top left corner of room for a rectangle, if any is left.
    pub fn take(&mut self, [width, height]: [u32; 2]) -> Option<[u32; 2]> {
        let height = height.next_multiple_of(STEP);
        let fits = |shelf: &Shelf| shelf.height == height && shelf.filled + width <= self.side;
        let place = self.shelves.iter().position(fits).or_else(|| {
            let top = self.shelves.last().map_or(0, |last| last.top + last.height);
            (top + height <= self.side && width <= self.side).then(|| {
                self.shelves.push(Shelf {
                    top,
                    height,
                    filled: 0,
                });
                self.shelves.len() - 1
            })
        })?;
        let shelf = &mut self.shelves[place];
        shelf.filled += width;
        Some([shelf.filled - width, shelf.top])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_never_overlap_or_leave_the_square() {
        let mut shelves = Shelves::new(256);
        let mut is_taken = vec![false; 256 * 256];
        let sizes = (0..400).map(|n| [5 + n * 7 % 50, 5 + n * 11 % 40]);
        let mut refused = 0;
        for size in sizes {
            let Some([left, top]) = shelves.take(size) else {
                refused += 1;
                continue;
            };
            assert!(left + size[0] <= 256 && top + size[1] <= 256);
            for y in top..top + size[1] {
                for x in left..left + size[0] {
                    assert!(!std::mem::replace(
                        &mut is_taken[(y * 256 + x) as usize],
                        true
                    ));
                }
            }
        }
        assert!((1..380).contains(&refused));
    }
}
