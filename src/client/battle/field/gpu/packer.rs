//! Finds room for rectangles in a square, in rows of like height.

/// Heights are rounded up to a multiple of this, so that like sprites share a row.
const STEP: u32 = 16;

pub(super) struct AtlasPacker {
    side: u32,
    rows: Vec<AtlasRow>,
}

struct AtlasRow {
    top: u32,
    height: u32,
    filled: u32,
}

impl AtlasPacker {
    pub fn new(side: u32) -> Self {
        Self {
            side,
            rows: Vec::new(),
        }
    }

    /// The top left corner of room for a rectangle, if any is left.
    pub fn take(&mut self, [width, height]: [u32; 2]) -> Option<[u32; 2]> {
        let height = height.next_multiple_of(STEP);
        let fits = |row: &AtlasRow| row.height == height && row.filled + width <= self.side;
        let place = self.rows.iter().position(fits).or_else(|| {
            let top = self.rows.last().map_or(0, |last| last.top + last.height);
            (top + height <= self.side && width <= self.side).then(|| {
                self.rows.push(AtlasRow {
                    top,
                    height,
                    filled: 0,
                });
                self.rows.len() - 1
            })
        })?;
        let row = &mut self.rows[place];
        row.filled += width;
        Some([row.filled - width, row.top])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_never_overlap_or_leave_the_square() {
        let mut rows = AtlasPacker::new(256);
        let mut is_taken = vec![false; 256 * 256];
        let sizes = (0..400).map(|n| [5 + n * 7 % 50, 5 + n * 11 % 40]);
        let mut refused = 0;
        for size in sizes {
            let Some([left, top]) = rows.take(size) else {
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
