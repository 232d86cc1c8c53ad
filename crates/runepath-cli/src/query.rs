//! The options that hold for one query only, and leave the map as it is.

use anyhow::Result;
use runepath::{Cell, Query, Side};
use runepath_formats::Level;

use crate::Threads;
use crate::place::{Place, Priced};

// (A doc comment here would become the summary of each command that has these.)
#[derive(clap::Args)]
#[command(next_help_heading = "For this query only (each may be repeated)")]
pub struct QueryOptions {
    /// Never enter this cell, by any move
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    avoid: Vec<Place>,

    /// A route that enters this cell ends there
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    stop_at: Vec<Place>,

    /// This cell may be crossed, but no route ends there
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    no_end: Vec<Place>,

    /// Add a cost to each step into this cell
    #[arg(long, value_name = "X,Y=COST", allow_hyphen_values = true, value_parser = Priced::with_cost)]
    extra: Vec<Priced>,

    /// The heading at the start: n, ne, e, se, s, sw, w or nw
    #[arg(long, value_name = "SIDE", value_parser = side, overrides_with = "facing")]
    facing: Option<Side>,
}

fn side(name: &str) -> Result<Side, &'static str> {
    Side::from_name(name.trim()).ok_or("expected n, ne, e, se, s, sw, w or nw")
}

impl QueryOptions {
    /// A query with these options, and no ends yet.
    pub fn query<'a>(&self, level: &'a Level, threads: Threads) -> Result<Query<'a>> {
        let cell = |place: Place, option| Ok(level.check_inside(place.on(level)?, option)?);
        let cells = |places: &[Place], option| -> Result<Vec<Cell>> {
            places.iter().map(|&place| cell(place, option)).collect()
        };
        let extra = self.extra.iter().map(|extra| Ok((cell(extra.place, "--extra")?, extra.cost)));
        let query = (level.map.query().threads(threads.count()))
            .avoid(cells(&self.avoid, "--avoid")?)
            .stop_at(cells(&self.stop_at, "--stop-at")?)
            .no_end(cells(&self.no_end, "--no-end")?)
            .extra(extra.collect::<Result<Vec<_>>>()?);
        Ok(self.facing.into_iter().fold(query, Query::facing))
    }
}
