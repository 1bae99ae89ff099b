//! A Model Context Protocol server for one project. This file has the protocol, and `tools` the work.
//!
//! Each call reads the project from disk, and an edit saves it. So an open editor and a tool see each other's work.

mod arguments;
mod describing;
mod tools;

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result};
use rmcp::{
    ServerHandler, ServiceExt,
    handler::server::wrapper::Parameters,
    model::{CallToolResult, ContentBlock, Implementation, ServerCapabilities, ServerConfig},
    tool, tool_handler, tool_router,
};
use tokio::sync::Mutex;

use self::tools::{Reply, Tools};

const INSTRUCTIONS: &str = "Designs game UI in one Quoin project. Start with `project`, then `tree` for a screen. \
    `properties` and `edits` list what `edit` takes. After editing, look with `render`, and run `check`. \
    Lengths are pixels of the project's reference size, with y down.";
/// As much as a main thread has, since the other commands do the same work on that.
const STACK_BYTES: usize = 8 << 20;

pub fn run(project: &Path) -> Result<()> {
    let server = Server(Arc::new(Mutex::new(Tools::open(project)?)));
    super::render::quieten_drivers();
    keep_drivers_from_caching();
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().thread_stack_size(STACK_BYTES).build()?;
    let outcome = runtime.block_on(async {
        let running = server.serve(rmcp::transport::stdio()).await.context("no client began a session")?;
        running.waiting().await?;
        Ok(())
    });
    // A thread may still be waiting for standard input.
    runtime.shutdown_background();
    outcome
}

/// Mesa's and NVIDIA's drivers would otherwise write their compiled shaders under the user's home.
fn keep_drivers_from_caching() {
    for (name, value) in [("MESA_SHADER_CACHE_DISABLE", "true"), ("__GL_SHADER_DISK_CACHE", "0")] {
        #[expect(unsafe_code, reason = "the drivers read only the environment")]
        // SAFETY: no other thread has been started.
        unsafe {
            std::env::set_var(name, value);
        }
    }
}

#[derive(Clone)]
struct Server(Arc<Mutex<Tools>>);

impl Server {
    /// Calls run one at a time and in order, off the thread that answers the client.
    async fn call<A: Send + 'static>(
        &self,
        tool: fn(&mut Tools, A) -> Result<Reply>,
        arguments: A,
    ) -> CallToolResult {
        let mut tools = self.0.clone().lock_owned().await;
        let reply = tokio::task::spawn_blocking(move || tool(&mut tools, arguments)).await;
        match reply.context("the work stopped on a bug in Quoin").flatten() {
            Ok(Reply { text, png, has_failed }) => {
                let picture = png.map(|png| ContentBlock::image(png, "image/png"));
                let content = [ContentBlock::text(text)].into_iter().chain(picture).collect();
                if has_failed { CallToolResult::error(content) } else { CallToolResult::success(content) }
            }
            Err(error) => CallToolResult::error(vec![ContentBlock::text(format!("{error:#}"))]),
        }
    }
}

#[tool_router]
impl Server {
    /// Lists the project's settings, and the names of its screens, components, styles, data sets, play tests and files.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn project(&self) -> CallToolResult {
        self.call(Tools::project, ()).await
    }

    /// Gives the elements of a screen or a component as its file has them, each with its laid-out rectangle.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn tree(&self, Parameters(arguments): Parameters<arguments::Tree>) -> CallToolResult {
        self.call(Tools::tree, arguments).await
    }

    /// Gives the text of one of the project's files, such as strings.csv, a style or a script.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn read(&self, Parameters(arguments): Parameters<arguments::Read>) -> CallToolResult {
        self.call(Tools::read, arguments).await
    }

    /// Lists the properties that an element has, each with its path, its values and its default.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn properties(&self, Parameters(arguments): Parameters<arguments::Properties>) -> CallToolResult {
        self.call(Tools::properties, arguments).await
    }

    /// Lists every edit that the `edit` tool takes, and the kinds of element that can be added.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn edits(&self) -> CallToolResult {
        self.call(Tools::edits, ()).await
    }

    /// Applies edits in order and saves the project, all or none. Returns what changed, with the ids of new elements.
    #[tool(annotations(destructive_hint = true, open_world_hint = false))]
    async fn edit(&self, Parameters(arguments): Parameters<arguments::Edit>) -> CallToolResult {
        self.call(Tools::edit, arguments).await
    }

    /// Checks every screen in every locale and on every display, for overflow, missing text, broken references and more.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn check(&self) -> CallToolResult {
        self.call(Tools::check, ()).await
    }

    /// Draws a screen or a component, and returns the picture.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn render(&self, Parameters(arguments): Parameters<arguments::Render>) -> CallToolResult {
        self.call(Tools::render, arguments).await
    }

    /// Opens a screen as a game would, and carries out clicks, keys and expectations. Returns what happened, and a picture.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn play(&self, Parameters(arguments): Parameters<arguments::Play>) -> CallToolResult {
        self.call(Tools::play, arguments).await
    }

    /// Runs the project's saved play tests in every locale and on every display.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn test(&self, Parameters(arguments): Parameters<arguments::Test>) -> CallToolResult {
        self.call(Tools::test, arguments).await
    }

    /// Writes the bundle that a game loads, inside the project's folder.
    #[tool(annotations(destructive_hint = false, idempotent_hint = true, open_world_hint = false))]
    async fn export(&self, Parameters(arguments): Parameters<arguments::Export>) -> CallToolResult {
        self.call(Tools::export, arguments).await
    }
}

#[tool_handler]
impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("quoin", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }
}
