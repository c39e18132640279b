//! The font, the HUD and the menus.

use std::collections::BTreeMap;

use backtick_sim::{Vec2, choice, record};

use super::{Color, FILES};

record! {
    /// A bitmap font.
    pub struct Font {
        /// A PNG, white on transparent.
        image: String = String::new(), [refers(FILES), required];
        /// The size of a cell in its grid.
        glyph: Vec2 = Vec2::from_ints(8, 8), [unit("px"), range(1, 256)];
        /// In the order of the grid; ASCII from the space on if left out.
        characters: String = String::new();
        /// Whether each glyph is as wide as its ink, or all as wide as a cell.
        proportional: bool = false;
    }

    /// One part of the HUD.
    pub struct Element {
        /// How it is shown.
        kind: ElementKind = ElementKind::Text;
        /// What it measures. It is hidden while that is absent.
        value: String = String::new();
        /// With values in braces, such as `{score:6}`.
        text: String = String::new();
        /// An icon, with the clips `full` and `empty`; a bar's frame; or a picture.
        sprite: String = String::new(), [refers("sprites")];
        /// The part of the screen that it keeps to.
        anchor: Anchor = Anchor::TopLeft;
        /// Inwards from there.
        at: Vec2 = Vec2::ZERO, [place];
        /// Whose values it shows.
        player: u8 = 0, [range(0, 63)];
        /// Of a bar.
        size: Vec2 = Vec2::from_ints(48, 4), [size];
        /// Of the text or the bar.
        color: Color = Color::rgb(0xff, 0xff, 0xff);
        /// Behind a bar.
        background: Color = Color([0, 0, 0, 0xa0]);
    }

    /// The screens around the game.
    pub struct Menus {
        /// Of the text.
        color: Color = Color::rgb(0xe8, 0xe8, 0xf0);
        /// Of headings and the chosen item.
        accent: Color = Color::rgb(0xff, 0xd1, 0x66);
        /// Behind the items.
        panel: Color = Color([0x10, 0x12, 0x1c, 0xe0]);
        /// What the menus sound like.
        sounds: MenuSounds = MenuSounds::default();
        /// Rewords or translates any label.
        words: BTreeMap<String, String> = BTreeMap::new();
        /// Lines of the credits. One that starts with `#` is a heading.
        credits: Vec<String> = Vec::new();
        /// The first screen.
        title: Page = Page::default();
        /// Over a paused game.
        pause: Page = Page::default();
        /// Volumes, the window and the controls.
        options: Page = Page::default();
        /// After the last life.
        game_over: Page = Page::default();
        /// After the last level.
        ending: Page = Page::default();
    }

    /// What the menus sound like.
    pub struct MenuSounds {
        /// Going from item to item.
        r#move: String = String::new(), [refers("sounds")];
        /// Choosing one.
        accept: String = String::new(), [refers("sounds")];
        /// Leaving a menu.
        back: String = String::new(), [refers("sounds")];
    }

    /// One screen of the menus.
    pub struct Page {
        /// Behind it.
        backdrop: String = String::new(), [refers("backdrops")];
        /// Shown in place of the heading.
        sprite: String = String::new(), [refers("sprites")];
        /// In large letters.
        heading: String = String::new();
        /// A line under the heading.
        text: String = String::new();
        /// A track that plays while it is open.
        music: String = String::new(), [refers("music")];
    }
}

choice! {
    /// How a part of the HUD is shown.
    pub enum ElementKind {
        /// A line of text.
        Text = "text",
        /// A bar that fills with the value.
        Bar = "bar",
        /// One icon for each unit of the value.
        Icons = "icons",
        /// A picture, in the clip that the value names if it has one.
        Sprite = "sprite",
    }

    /// A corner, side or the middle of the screen.
    pub enum Anchor {
        TopLeft = "top_left",
        Top = "top",
        TopRight = "top_right",
        Left = "left",
        Center = "center",
        Right = "right",
        BottomLeft = "bottom_left",
        Bottom = "bottom",
        BottomRight = "bottom_right",
    }
}
