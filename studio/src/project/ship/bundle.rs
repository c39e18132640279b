//! The files of a shipped game, laid out as each system expects.

use backtick_player::files::safe_name;

use super::system::{System, hide_console};

const NOTICES: &str = include_str!("notices.txt");

pub(super) struct Item {
    /// From the shipped folder, with `/` between names.
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_program: bool,
}

impl Item {
    pub fn mode(&self) -> u32 {
        if self.is_program { 0o755 } else { 0o644 }
    }
}

/// The program comes first.
pub(super) fn lay_out(
    system: System,
    title: &str,
    version: &str,
    mut player: Vec<u8>,
    pack: Vec<u8>,
) -> Vec<Item> {
    let name = safe_name(title);
    let data = |path: String, bytes: Vec<u8>| Item { path, bytes, is_program: false };
    let (program, resources) = match system {
        System::Linux => (name.clone(), String::new()),
        System::Windows => {
            hide_console(&mut player);
            (format!("{name}.exe"), String::new())
        }
        System::MacOs => {
            (format!("{name}.app/Contents/MacOS/{name}"), format!("{name}.app/Contents/Resources/"))
        }
    };
    let mut items = vec![
        Item { path: program, bytes: player, is_program: true },
        data(format!("{resources}{name}.pack"), pack),
        data(format!("{resources}THIRD-PARTY-LICENSES.txt"), NOTICES.into()),
    ];
    if system == System::MacOs {
        items.push(data(
            format!("{name}.app/Contents/Info.plist"),
            property_list(&name, title, version).into(),
        ));
    }
    items
}

fn property_list(name: &str, title: &str, version: &str) -> String {
    let identifier: String =
        name.chars().map(|one| if one.is_ascii_alphanumeric() { one } else { '-' }).collect();
    let identifier = format!("game.backtick.{}", identifier.to_lowercase());
    let entries = [
        ("CFBundleName", name),
        ("CFBundleDisplayName", title),
        ("CFBundleExecutable", name),
        ("CFBundleIdentifier", &identifier),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleShortVersionString", version),
        ("CFBundleVersion", version),
        ("LSApplicationCategoryType", "public.app-category.action-games"),
    ];
    let escaped = |text: &str| {
        text.replace(char::is_control, " ")
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
    };
    let entries = entries
        .map(|(key, value)| format!("  <key>{key}</key><string>{}</string>\n", escaped(value)))
        .concat();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n\
         {entries}  <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n"
    )
}
