//! The two ways in which an arena keeps its slots: one that is quick to reach, and one that is quick to copy.

use std::rc::Rc;

/// Slots are added and given up this many at a time.
pub const PAGE: usize = 32;

pub trait Slots<S>: Default {
    fn len(&self) -> usize;
    fn get(&self, index: usize) -> Option<&S>;
    fn get_mut(&mut self, index: usize) -> Option<&mut S>;
    fn push_page(&mut self, page: [S; PAGE]);
    fn keep_pages(&mut self, count: usize);
}

/// A clone of the machine copies every object.
pub type Flat<S> = Vec<S>;

/// Clones of the machine share each page until one of them writes there.
pub type Paged<S> = Vec<Rc<[S; PAGE]>>;

impl<S> Slots<S> for Flat<S> {
    fn len(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Option<&S> {
        self[..].get(index)
    }

    #[inline(always)]
    fn get_mut(&mut self, index: usize) -> Option<&mut S> {
        self[..].get_mut(index)
    }

    fn push_page(&mut self, page: [S; PAGE]) {
        self.extend(page);
    }

    fn keep_pages(&mut self, count: usize) {
        self.truncate(count * PAGE);
    }
}

impl<S: Clone> Slots<S> for Paged<S> {
    fn len(&self) -> usize {
        self.len() * PAGE
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Option<&S> {
        self[..].get(index / PAGE).map(|page| &page[index % PAGE])
    }

    #[inline(always)]
    fn get_mut(&mut self, index: usize) -> Option<&mut S> {
        #[cold]
        #[inline(never)]
        fn unshare<P: Clone>(page: &mut Rc<P>) -> &mut P {
            Rc::make_mut(page)
        }
        let page = self[..].get_mut(index / PAGE)?;
        let slots = if Rc::get_mut(page).is_some() { Rc::get_mut(page)? } else { unshare(page) };
        Some(&mut slots[index % PAGE])
    }

    fn push_page(&mut self, page: [S; PAGE]) {
        self.push(Rc::new(page));
    }

    fn keep_pages(&mut self, count: usize) {
        self.truncate(count);
    }
}
