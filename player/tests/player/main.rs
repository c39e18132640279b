//! Tests of the player's library, on small games that are written out in each test.

mod assets;
mod dependencies;
mod director;
mod fixture;
mod input;
mod menus;
mod picture;
mod saves;
mod view;
mod voices;
mod window;
