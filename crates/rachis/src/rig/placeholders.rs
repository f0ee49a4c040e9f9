//! Numbers for the names that skins file attachments under, so that playing compares no text.

use super::NONE;
use super::export::Export;

/// One number for each distinct pair of a slot and a placeholder.
#[derive(Debug)]
pub(crate) struct Placeholders {
    /// For each placeholder, an attachment filed under it; sorted by slot and name.
    examples: Vec<u32>,
    /// Each attachment's placeholder.
    pub of_attachment: Vec<u32>,
    /// Each slot's setup placeholder, or [`NONE`].
    pub setup: Vec<u32>,
}

impl Placeholders {
    pub fn new(export: &Export) -> Self {
        let mut examples: Vec<u32> = (0..export.attachments.len() as u32).collect();
        crate::sort::sort_by_key(&mut examples, |&attachment| key(export, attachment));
        let mut of_attachment = vec![0; examples.len()];
        let mut count = 0;
        for position in 0..examples.len() {
            let attachment = examples[position];
            if count == 0 || key(export, examples[count - 1]) != key(export, attachment) {
                examples[count] = attachment;
                count += 1;
            }
            of_attachment[attachment as usize] = count as u32 - 1;
        }
        examples.truncate(count);
        let mut placeholders = Self { examples, of_attachment, setup: Vec::new() };
        placeholders.setup = (export.slots.iter().zip(0..))
            .map(|(slot, index)| {
                slot.attachment.map_or(NONE, |name| placeholders.find(export, index, &export.text[name]))
            })
            .collect();
        placeholders
    }

    pub fn count(&self) -> usize {
        self.examples.len()
    }

    /// The placeholder's number, or [`NONE`] if no skin has it.
    pub fn find(&self, export: &Export, slot: u32, name: &str) -> u32 {
        let found = self.examples.binary_search_by_key(&(slot, name.len(), name), |&example| key(export, example));
        found.map_or(NONE, |placeholder| placeholder as u32)
    }
}

/// The length comes before the text because it settles most comparisons.
fn key(export: &Export, attachment: u32) -> (u32, usize, &str) {
    let attachment = &export.attachments[attachment as usize];
    let name = &export.text[attachment.placeholder];
    (attachment.slot, name.len(), name)
}
