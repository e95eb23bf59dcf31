// What a game's own scripts fill in. They read `DATA.rules`, and the `survey` of each bot and table.

const PART = {
  /** For each of its tabs, `(content, parameters)` fills the view. */
  views: {},

  /** `(bot, row, chosenTable)` gives cards for a bot's page: charts above, and lists below. */
  botCharts: () => [],
  botLists: () => [],

  /**
   * The viewer's game:
   * - `momentsOf(game)`: what it steps through. Each has its `place` in the address, each seat's `points`,
   *   and perhaps `landmark` (Shift and an arrow stop here) and `linger` (playing slows down here).
   * - `placeOf(moment)`: the place of a stored moment, as a fault has.
   * - `draw(moment)`: the scene. Whatever belongs to one seat has `data-seat`, so that a link can land on it.
   * - `keys`: any further keys, each with its action.
   */
  replay: null,
};

const rivalsOf = (bot, chosen) => rowsOf(chosen).flatMap((row) => (row.bot === bot ? [] : [row.bot]));

/** What the survey found of each of these bots at each of the chosen tables, if it keeps that `byTable`. */
function surveyed(bots, chosen) {
  return bots.flatMap((bot) => {
    const { byTable } = DATA.bots[bot].survey;
    return chosen === null ? Object.values(byTable) : (byTable[chosen] ?? []);
  });
}
