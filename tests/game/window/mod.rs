//! The real window under Xvfb, worked by mouse and keyboard.

mod battle;
mod battle_editor;
mod campaign;
mod campaign_history;
mod campaign_orders;
mod campaign_pages;
mod campaign_realm;
mod challenges;
mod chess;
mod chess_analysis;
mod chess_safety;
mod chess_workshop;
mod conquest;
mod display;
mod driver;
mod profile;
mod recovery;
mod report;
mod shell;
mod war;
mod workshop;

pub use driver::Window;
