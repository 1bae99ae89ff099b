//! Gives a UI to the system's screen reader, through AccessKit.

mod requests;
mod tree;

use std::sync::{
    Arc, Weak,
    mpsc::{Receiver, Sender, channel},
};

use accesskit::{ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, TreeUpdate};
use accesskit_winit::Adapter;
use quoin_ui::Ui;
use winit::{event::WindowEvent, event_loop::ActiveEventLoop, window::Window};

use self::tree::Tree;

/// What a screen reader says, from a thread of its own.
enum Message {
    Started,
    Request(ActionRequest),
    Stopped,
}

#[derive(Clone)]
struct Handler {
    sender: Sender<Message>,
    window: Weak<Window>,
}

impl Handler {
    fn send(&self, message: Message) {
        // A game that sleeps until there is input has to wake up.
        if let (Ok(()), Some(window)) = (self.sender.send(message), self.window.upgrade()) {
            window.request_redraw();
        }
    }
}

impl ActivationHandler for Handler {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.send(Message::Started);
        None
    }
}

impl ActionHandler for Handler {
    fn do_action(&mut self, request: ActionRequest) {
        self.send(Message::Request(request));
    }
}

impl DeactivationHandler for Handler {
    fn deactivate_accessibility(&mut self) {
        self.send(Message::Stopped);
    }
}

/// Lets a screen reader read and work a UI. It does no work while none is running.
///
/// ```no_run
/// # use quoin_winit::winit::{event::WindowEvent, event_loop::ActiveEventLoop, window::Window};
/// # fn run(ui: &mut quoin_ui::Ui, event_loop: &ActiveEventLoop, event: &WindowEvent) -> Result<(), Box<dyn std::error::Error>> {
/// let window = std::sync::Arc::new(event_loop.create_window(Window::default_attributes().with_visible(false))?);
/// let mut reader = quoin_winit::ScreenReader::new(event_loop, &window);
/// window.set_visible(true);
/// // For each event of the window:
/// reader.window_event(&window, event);
/// // After each update:
/// reader.follow(ui);
/// # Ok(())
/// # }
/// ```
pub struct ScreenReader {
    adapter: Adapter,
    messages: Receiver<Message>,
    window: Weak<Window>,
    /// What the screen reader has, while one is running.
    tree: Option<Tree>,
}

impl ScreenReader {
    /// # Panics
    ///
    /// If the window is visible already, which is too late for Windows and macOS.
    pub fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Self {
        let (sender, messages) = channel();
        let handler = Handler { sender, window: Arc::downgrade(window) };
        let adapter =
            Adapter::with_direct_handlers(event_loop, window, handler.clone(), handler.clone(), handler);
        Self { adapter, messages, window: Arc::downgrade(window), tree: None }
    }

    /// Tells it where the window is, and whether that has the keyboard.
    pub fn window_event(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    /// After an update: sends what has changed, and does what the screen reader has asked for.
    pub fn follow(&mut self, ui: &mut Ui) {
        let mut asked = Vec::new();
        for message in self.messages.try_iter() {
            match message {
                Message::Started => self.tree = Some(Tree::default()),
                Message::Request(request) => asked.push(request),
                Message::Stopped => self.tree = None,
            }
        }
        if let Some(tree) = self.tree.as_mut().filter(|tree| tree.is_behind(ui)) {
            self.adapter.update_if_active(|| tree.catch_up(ui));
        }
        // What those do shows at the next update.
        if let Some(window) = self.window.upgrade().filter(|_| !asked.is_empty()) {
            window.request_redraw();
        }
        for request in asked {
            requests::carry_out(ui, request);
        }
    }
}

#[cfg(test)]
mod tests;
