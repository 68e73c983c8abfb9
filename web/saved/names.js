// The fields that a saved prize structure fills. pyapp/forms/tournament.py declares them.

export const PRIZES = "payouts";
/** Where a tool that makes prize tables takes a structure to pay out, and a table to study. */
export const [SHARES, PRIZES_TO_FIT] = ["shares", "fit"];
/** What gives the prizes their value in money. */
export const PRIZE_VALUES = ["pool", "ticket"];
/** What only a tournament of several tables, or a knockout, has. */
export const BEYOND_ONE_TABLE = [
  "others",
  "remaining",
  "average",
  "total_chips",
  "spread",
  "ticket",
  "bounties",
  "bounty_paid",
  "bounty_pool",
  "bounty_from",
];
