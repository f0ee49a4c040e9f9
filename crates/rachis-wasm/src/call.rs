//! What every call shares: its inputs, its reply, and the objects that outlive it.

use crate::reply::{Address, Reply};
use std::cell::RefCell;

/// Why a call failed, as the message of the error that is thrown.
pub struct Failure(pub String);

pub type Outcome<T = ()> = Result<T, Failure>;

impl<E: std::fmt::Display> From<E> for Failure {
    #[cold]
    #[inline(never)]
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// The address of a buffer that [`input`] made for this call. Zero stands for none.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Input(usize);

pub struct Inputs(Vec<Vec<u8>>);

impl Inputs {
    pub fn get(&self, input: Input) -> Option<&[u8]> {
        self.0.iter().map(Vec::as_slice).find(|buffer| buffer.as_ptr().addr() == input.0)
    }

    pub fn bytes(&self, input: Input) -> &[u8] {
        self.get(input).unwrap_or_default()
    }

    /// A string from JavaScript, which is always UTF-8.
    pub fn optional_text(&self, input: Input) -> Option<&str> {
        str::from_utf8(self.get(input)?).ok()
    }

    pub fn text(&self, input: Input) -> &str {
        self.optional_text(input).unwrap_or_default()
    }

    #[cfg(feature = "runtime")]
    pub fn numbers(&self, input: Input) -> Option<Vec<f32>> {
        self.get(input).map(bytemuck::pod_collect_to_vec)
    }
}

pub struct Call {
    pub inputs: Inputs,
    pub reply: Reply,
    #[cfg(feature = "runtime")]
    pub store: crate::runtime::Store,
    /// The uploaded files, by name.
    #[cfg(feature = "upload")]
    pub files: Vec<(String, Vec<u8>)>,
}

thread_local!(static CALL: RefCell<Call> = const {
    RefCell::new(Call {
        inputs: Inputs(Vec::new()),
        reply: Reply::EMPTY,
        #[cfg(feature = "runtime")]
        store: crate::runtime::Store::EMPTY,
        #[cfg(feature = "upload")]
        files: Vec::new(),
    })
});

/// Does the work of one call, and frees its inputs. It is not generic, so that all calls share its code.
#[inline(never)]
pub fn call(work: &dyn Fn(&mut Call) -> Outcome) -> Address {
    CALL.with_borrow_mut(|call| {
        call.reply.restart();
        let outcome = work(call);
        call.inputs.0.clear();
        if let Err(Failure(message)) = &outcome {
            call.reply.restart();
            call.reply.text(message);
        }
        call.reply.finish(outcome.is_err())
    })
}

/// Looks at the objects, for a call that returns one number and no reply.
#[cfg(feature = "runtime")]
#[inline]
pub fn peek<T>(look: impl FnOnce(&crate::runtime::Store) -> T) -> T {
    CALL.with_borrow(|call| look(&call.store))
}

/// Makes a buffer for the caller to fill before the next call.
#[unsafe(no_mangle)]
extern "C" fn input(length: usize) -> *mut u8 {
    CALL.with_borrow_mut(|call| call.inputs.0.push_mut(vec![0; length]).as_mut_ptr())
}
