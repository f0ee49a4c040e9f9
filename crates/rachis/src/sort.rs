//! Sorting that stays small in WebAssembly, where each use of the standard sort adds about 6 KB of code.

use std::cmp::Ordering;

/// Sorts without keeping the order of equals.
#[inline]
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if cfg!(target_family = "wasm") { heap_sort(items, compare) } else { items.sort_unstable_by(compare) }
}

/// Sorts numbers. Callers pack their keys into these, so that they all share one copy of the code.
#[inline(never)]
pub(crate) fn sort(keys: &mut [u64]) {
    sort_by(keys, u64::cmp);
}

#[inline]
pub(crate) fn sort_by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    sort_by(items, |left, right| key(left).cmp(&key(right)));
}

/// The first half of the steps builds a heap, and the second takes its greatest item off, over and over.
fn heap_sort<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let count = items.len();
    for step in (0..2 * count).rev() {
        if step < count {
            items.swap(0, step);
        }
        let (heap, mut parent) = (&mut items[..step.min(count)], step.saturating_sub(count));
        loop {
            let children = (2 * parent + 1..heap.len()).take(2);
            let greatest = children.fold(parent, |best, child| match compare(&heap[child], &heap[best]) {
                Ordering::Greater => child,
                _ => best,
            });
            if greatest == parent {
                break;
            }
            heap.swap(std::mem::replace(&mut parent, greatest), greatest);
        }
    }
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn heap_sort_agrees_with_the_standard_sort(mut items: Vec<u8>) {
        let mut expected = items.clone();
        expected.sort_unstable();
        heap_sort(&mut items, u8::cmp);
        proptest::prop_assert_eq!(items, expected);
    }
}
