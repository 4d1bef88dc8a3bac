//! One file a command.

pub mod advise;
pub mod backup;
pub mod cameras;
pub mod demo;
pub mod doctor;
pub mod export;
pub mod history;
pub mod import;
pub mod lens;
pub mod manual;
pub mod measure;
pub mod play;
pub mod print;
pub mod referee;
pub mod review;
pub mod rules;
pub mod window;
