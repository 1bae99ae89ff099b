//! UIs that share fonts and pages.

use std::{
    cell::{Cell, RefCell},
    ptr,
    rc::Rc,
};

use quoin_ui::{
    Ui,
    internal::{leave_pool, sibling, take_pool},
};

use crate::{
    QuoinUi,
    frame::HostPages,
    guard::{Outcome, with},
};

/// What a UI has in common with any that share its pool.
#[derive(Default)]
pub(crate) struct Family {
    /// Empty until there are two. Each takes itself off when it is freed.
    members: RefCell<Vec<*mut QuoinUi>>,
    /// Whether one of them is in a call, or has panicked in one.
    is_busy: Cell<bool>,
    pub pages: RefCell<HostPages>,
    #[cfg(not(target_family = "wasm"))]
    pub textures: RefCell<quoin_ui::simple::Textures>,
}

/// None of the members may be in a call.
unsafe fn engines<'a>(members: &[*mut QuoinUi], except: *const QuoinUi) -> impl Iterator<Item = &'a mut Ui> {
    // SAFETY: each is alive, is listed once, and is in no other use.
    members
        .iter()
        .filter(move |member| !ptr::eq(**member, except))
        .map(|member| unsafe { &mut (**member).ui })
}

impl QuoinUi {
    #[inline]
    pub(crate) fn is_shared(&self) -> bool {
        Rc::strong_count(&self.family) > 1
    }

    pub(crate) fn with_pool<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.fetch_pool()?;
        let outcome = work(self);
        self.family.is_busy.set(false);
        outcome
    }

    fn fetch_pool(&mut self) -> Outcome<()> {
        if self.family.is_busy.replace(true) {
            return Err("a UI that shares this one's pages is in a call, or was broken by one".into());
        }
        let own = ptr::from_ref(self);
        let members = self.family.members.borrow();
        take_pool(&mut self.ui, unsafe { engines(&members, own) });
        Ok(())
    }

    pub(crate) fn leave_family(mut self: Box<Self>) {
        let own = ptr::from_ref(&*self);
        self.family.members.borrow_mut().retain(|member| !ptr::eq(*member, own));
        if self.is_shared() && self.fetch_pool().is_ok() {
            let Self { ui, family, .. } = *self;
            let members = family.members.borrow();
            leave_pool(ui, unsafe { engines(&members, own) });
            family.is_busy.set(false);
        }
    }
}

/// Makes another UI with all that this one has loaded, and no screen open, as for split screen. Free them in any order.
///
/// They share fonts and pages, and are drawn from the same textures: each upload comes once, in whichever frame is asked
/// for first. So update all of them, and then draw each. What one returns lasts until the next call on any of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_share(ui: *mut QuoinUi) -> *mut QuoinUi {
    let share = |own: &mut QuoinUi| {
        let new =
            Box::into_raw(Box::new(QuoinUi { family: own.family.clone(), ..QuoinUi::new(sibling(&own.ui)) }));
        let mut members = own.family.members.borrow_mut();
        if members.is_empty() {
            members.push(ui);
        }
        members.push(new);
        Ok(new)
    };
    unsafe { with(ui, share) }.unwrap_or_default()
}
