//! Work that uses several threads when the `rayon` feature is on.

/// Maps a slice, keeping its order.
pub(crate) fn map<'a, T: Sync, U: Send>(items: &'a [T], work: impl Fn(&'a T) -> U + Send + Sync) -> Vec<U> {
    #[cfg(feature = "rayon")]
    if items.len() > 1 {
        use rayon::prelude::*;
        // Files differ too much in cost to be handed out in runs.
        return items.par_iter().with_max_len(1).map(work).collect();
    }
    items.iter().map(work).collect()
}

/// Does some work for each item, on this thread alone unless it is `worthwhile`.
#[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
pub(crate) fn for_each<T: Send>(items: Vec<T>, worthwhile: bool, work: impl Fn(T) + Send + Sync) {
    #[cfg(feature = "rayon")]
    if worthwhile {
        use rayon::prelude::*;
        return items.into_par_iter().for_each(work);
    }
    items.into_iter().for_each(work);
}
