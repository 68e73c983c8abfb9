// The fields that a saved prize structure fills. pyapp/forms/tournament.py declares them.

export const PRIZES = "payouts";
/** Where a tool that makes prize tables takes an existing one. */
export const PRIZES_TO_FIT = "fit";
/** What gives the prizes their value in money. */
export const PRIZE_VALUES = ["pool", "ticket"];
/** What only a tournament of several tables, or a knockout, has. */
export const BEYOND_ONE_TABLE = [
  "others",
  "remaining",
  "average",
  "total_chips",
  "ticket",
  "bounties",
  "bounty_paid",
  "bounty_pool",
];
