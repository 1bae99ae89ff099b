//! The layout of the archive for macOS. Nothing here can link a program for that, so a script stands in for it.

use super::*;

const READ_PLIST: &str =
    "import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], 'rb'))))";

#[test]
#[ignore = "run it with tests/hosts"]
fn the_app_has_what_its_property_list_names() {
    let folder = Folder::new();
    folder.write("program", "#!/bin/sh\necho ran\n");
    output(folder.command("chmod").args(["+x", "program"]));
    let mut package = folder.command(repository().join("app/package"));
    package.arg("aarch64-apple-darwin").env("QUOIN_PROGRAM", folder.path("program"));
    let archive = String::from_utf8(output(package.env("CARGO_TARGET_DIR", folder.path("")))).unwrap();
    output(folder.command("bsdtar").args(["--strip-components", "1", "-xf", archive.trim()]));

    let contents = folder.path("Quoin.app/Contents");
    let listed = output(Command::new("python3").args(["-c", READ_PLIST]).arg(contents.join("Info.plist")));
    let listed: serde_json::Value = serde_json::from_slice(&listed).unwrap();
    let named = |folder: &str, key: &str| contents.join(folder).join(listed[key].as_str().unwrap());
    assert_eq!(output(&mut Command::new(named("MacOS", "CFBundleExecutable"))), b"ran\n");
    assert!(fs::read(named("Resources", "CFBundleIconFile")).unwrap().starts_with(b"icns"));
    assert_eq!(listed["CFBundleShortVersionString"], env!("CARGO_PKG_VERSION"));
    assert!(
        fs::read_to_string(contents.join("Resources/manual/LIBRARIES.txt"))
            .unwrap()
            .contains("objc2-app-kit")
    );
}
