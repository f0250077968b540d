//! QuickJS's memory, which can be put back as it was. That gives each call a fresh module for the
//! price of a copy, where loading it again would cost a compilation.

#![expect(unsafe_code, reason = "an allocator deals in raw memory")]

use std::cell::RefCell;
use std::ptr;
use std::rc::Rc;

use rquickjs::allocator::{Allocator, RustAllocator};
use rquickjs::{Context, Ctx, Runtime};
use rustc_hash::FxHashSet;

/// A context, and a copy of all its memory.
///
/// What Rust holds of the context must be the same at each rewind as at the copy. So between them
/// nothing may be made `Persistent`, and no Rust value may be given to QuickJS or freed by it:
/// every native function is made before the copy, and held until this is dropped.
pub(crate) struct Rewinding {
    context: Context,
    heap: Heap,
}

#[derive(Clone, Default)]
pub(crate) struct Heap(Rc<RefCell<Blocks>>);

#[derive(Default)]
struct Blocks {
    /// Those that were there at the copy, with what they held. They are never freed or moved.
    kept: Vec<(*mut u8, Box<[u8]>)>,
    fresh: FxHashSet<*mut u8>,
}

impl Heap {
    pub(crate) fn runtime(&self) -> rquickjs::Result<Runtime> {
        Runtime::new_with_alloc(self.clone())
    }

    /// Frees a context without running any of QuickJS, which may abort on an exhausted heap.
    /// It must be the last handle of the runtime.
    pub(crate) fn abandon(self, context: Context) {
        std::mem::forget(context);
        self.0.borrow_mut().free_fresh();
    }

    fn note(&self, block: *mut u8) -> *mut u8 {
        if !block.is_null() {
            self.0.borrow_mut().fresh.insert(block);
        }
        block
    }
}

impl Blocks {
    fn free_fresh(&mut self) {
        for block in self.fresh.drain() {
            // SAFETY: it came from `RustAllocator`, and nothing that refers to it will run again.
            unsafe { RustAllocator.dealloc(block) };
        }
    }
}

impl Rewinding {
    /// `heap` is that of the context's runtime.
    pub(crate) fn of(context: Context, heap: Heap) -> Self {
        let copy = |block: *mut u8| {
            // SAFETY: a live block has this many bytes, all of them initialised by `calloc`.
            let bytes = unsafe { std::slice::from_raw_parts(block, Heap::usable_size(block)) };
            (block, bytes.into())
        };
        let kept = heap.0.borrow_mut().fresh.drain().map(copy).collect();
        heap.0.borrow_mut().kept = kept;
        Self { context, heap }
    }

    /// Whatever `work` does to the context is undone afterwards.
    pub(crate) fn visit<T>(&self, work: impl FnOnce(Ctx<'_>) -> T) -> T {
        let result = self.context.with(work);
        let mut blocks = self.heap.0.borrow_mut();
        blocks.free_fresh();
        for (block, bytes) in &blocks.kept {
            // SAFETY: the block is live and of this length. QuickJS is not running, and no value
            // of the visit can outlive `with`.
            unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), *block, bytes.len()) };
        }
        result
    }

    pub(crate) fn bytes(&self) -> usize {
        let blocks = self.heap.0.borrow();
        blocks.kept.iter().map(|(_, bytes)| bytes.len()).sum()
    }
}

impl Drop for Rewinding {
    /// The blocks become ordinary ones again, which the context frees as it is dropped.
    fn drop(&mut self) {
        let blocks = &mut *self.heap.0.borrow_mut();
        let kept = blocks.kept.drain(..).map(|(block, _)| block);
        blocks.fresh.extend(kept);
    }
}

// SAFETY: every block comes from `RustAllocator`, which meets the same contract.
unsafe impl Allocator for Heap {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        self.calloc(1, size.max(1))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        self.note(RustAllocator.calloc(count, size))
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        if self.0.borrow_mut().fresh.remove(&block) {
            // SAFETY: it came from `RustAllocator`, and the caller is done with it.
            unsafe { RustAllocator.dealloc(block) };
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        if block.is_null() {
            return self.alloc(size);
        }
        // SAFETY: the caller passes a live block of this allocator.
        let had = unsafe { Self::usable_size(block) };
        if (had / 2..=had).contains(&size) {
            return block;
        }
        // A block that grows a little at a time is not copied every time.
        let moved = self.alloc(if size > had {
            size.max(had + had / 8)
        } else {
            size
        });
        if !moved.is_null() {
            // SAFETY: the two blocks are apart, and each has at least this many bytes.
            unsafe {
                ptr::copy_nonoverlapping(block, moved, had.min(size));
                self.dealloc(block);
            }
        }
        moved
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        // SAFETY: the caller passes a live block of this allocator.
        unsafe { RustAllocator::usable_size(block) }
    }
}
