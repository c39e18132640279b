//! Loading, checking, watching and importing projects.

mod fixture;
mod ldtk;
mod linking;
mod lints;
mod loading;
mod ordinary;
mod real_maps;
mod reference;
mod tiled;
mod watching;
