//! `quoin mcp`, driven by the protocol's own client library.

use base64::{Engine, prelude::BASE64_STANDARD};
use quoin_formats::{Bundle, Picture};
use rmcp::{RoleClient, ServiceExt, service::RunningService, transport::TokioChildProcess};

use super::*;

struct Client {
    /// It has to end before the runtime does.
    service: RunningService<RoleClient, ()>,
    runtime: tokio::runtime::Runtime,
}

impl Client {
    /// The server's home, caches and temporary files would all lie in `elsewhere`.
    fn start(folder: &Folder, elsewhere: &Folder) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let mut command = folder.command(QUOIN);
        command.args(["mcp", "ui"]);
        for name in ["HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env(name, elsewhere.path(""));
        }
        let start =
            async { ().serve(TokioChildProcess::new(tokio::process::Command::from(command)).unwrap()).await };
        Self { service: runtime.block_on(start).unwrap(), runtime }
    }

    /// The whole result, as JSON.
    fn call(&self, name: &str, arguments: Value) -> Value {
        let request = serde_json::from_value(json!({ "name": name, "arguments": arguments })).unwrap();
        json!(self.runtime.block_on(self.service.call_tool(request)).unwrap())
    }

    #[track_caller]
    fn text(&self, name: &str, arguments: Value, is_error: bool) -> String {
        let result = self.call(name, arguments);
        assert_eq!(result["isError"], is_error, "{}", result["content"][0]);
        result["content"][0]["text"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    fn json(&self, name: &str, arguments: Value) -> Value {
        serde_json::from_str(&self.text(name, arguments, false)).unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.runtime.block_on(self.service.close());
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_client_reads_edits_checks_renders_plays_and_exports_and_nothing_else_is_written() {
    let (folder, elsewhere) = (blank(), Folder::new());
    let client = Client::start(&folder, &elsewhere);
    let tools = client.runtime.block_on(client.service.list_all_tools()).unwrap();
    assert!(tools.len() == 11 && tools.iter().all(|tool| tool.description.is_some()));
    assert_eq!(client.json("project", json!({}))["screens"], json!(["main"]));
    let button = client.json("tree", json!({ "screen": "main", "element": "play" }));
    assert_eq!(button["@rect"][2], 200.0);
    let properties = client.text("properties", json!({ "filter": "layout.gap" }), false);
    assert!(properties.contains("`layout.gap`") && !properties.contains("`opacity`"));
    assert!(client.text("edits", json!({}), false).contains("| `set` |"));
    assert!(client.text("read", json!({ "path": "strings.csv" }), false).contains("Play"));

    let edits = [set("root", "fill", "#ff0000"), set("play", "on.click", json!([{ "hide": "title" }]))];
    assert_eq!(client.json("edit", json!({ "edits": edits }))["changes"][0]["new"], "#ff0000");
    assert!(text_of(&folder, "ui/screens/main.json").contains("#ff0000"));
    let rendered = client.call("render", json!({ "screen": "main", "size": [320, 180] }));
    let png = BASE64_STANDARD.decode(rendered["content"][1]["data"].as_str().unwrap()).unwrap();
    let picture = Picture::decode("picture", &png).unwrap();
    assert_eq!((picture.size(), picture.pixel(1, 1)), ([320, 180], &RED[..]));

    let steps = json!([{ "click": "play" }, { "expect": { "element": "title", "visible": false } }]);
    let played = client.json("play", json!({ "screen": "main", "steps": steps }));
    assert_eq!(played["events"].as_array().unwrap().last().unwrap()["clicked"], "play");
    let failed = client.text("play", json!({ "screen": "main", "steps": [steps[1]] }), true);
    assert!(failed.contains("step 1") && failed.contains("title is visible"));
    assert_eq!(client.json("test", json!({})), json!({ "tests": [] }));

    client.json("export", json!({}));
    assert!(Bundle::from_bytes(&folder.read("ui/ui.quoin")).unwrap().project.screens.contains_key("main"));
    // A change that an editor saves meanwhile is seen by the next call.
    folder.edit("ui", &[set("title", "text", json!({ "key": "lost" }))]).succeeds();
    assert!(client.json("check", json!({}))["problems"].to_string().contains("missing-string"));
    drop(client);
    assert_eq!(std::fs::read_dir(elsewhere.path("")).unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn no_tool_reaches_outside_the_project() {
    let (folder, elsewhere) = (blank(), Folder::new());
    folder.write("outside/secret.lua", "-- hush");
    folder.write("ui/.env", "hush");
    for link in ["ui/out", "ui/scripts"] {
        std::os::unix::fs::symlink(folder.path("outside"), folder.path(link)).unwrap();
    }
    let client = Client::start(&folder, &elsewhere);
    let absolute = folder.path("outside/secret.lua");
    for path in
        ["../outside/secret.lua", "out/secret.lua", "scripts/secret.lua", ".env", absolute.to_str().unwrap()]
    {
        assert!(!client.text("read", json!({ "path": path }), true).contains("hush"));
    }
    let script = json!({ "set_script": { "path": "scripts/new.lua", "code": "" } });
    client.text("edit", json!({ "edits": [script] }), true);
    std::fs::remove_file(folder.path("ui/scripts")).unwrap();
    for path in
        ["../ui.quoin", "out/ui.quoin", "quoin.json", folder.path("outside/ui.quoin").to_str().unwrap()]
    {
        client.text("export", json!({ "path": path }), true);
    }
    let file = json!({ "put_files": { "files": [{ "name": "out/new.png", "bytes": "AA==" }] } });
    client.call("edit", json!({ "edits": [set("title", "image", "out/new.png"), file] }));
    assert_eq!(std::fs::read_dir(folder.path("outside")).unwrap().count(), 1);
}
