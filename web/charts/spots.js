// Finding a spot in a chart.

/**
 * A seat's spots: the simplest first, and of those the commonest.
 * @param {ChartFile} chart
 * @param {number} seat
 */
export function spotsOf(chart, seat) {
  return chart.spots
    .filter((spot) => spot.seat === seat)
    .sort((one, other) => one.line.length - other.line.length || other.reach - one.reach);
}

/**
 * The spot with this key. Another depth or format may lack it, and then it is the seat's most like
 * one: against the same player, with the same seats acting, and in the same way.
 * @param {ChartFile} chart
 * @param {string} key
 */
export function nearestSpot(chart, key) {
  const steps = key.split("/");
  const own = spotsOf(chart, chart.seats.indexOf(String(steps.at(-1))));
  const seatsIn = (/** @type {string[]} */ line) => line.map((step) => step.split(" ")[0]);
  const seats = seatsIn(steps);
  const against = seats.find((seat) => seat !== steps.at(-1));
  /** @param {ChartSpot} spot */
  const likeness = (spot) => {
    const line = spot.key.split("/");
    const shared = line.filter((step, place) => step === steps[place]).length;
    if (`${seatsIn(line)}` === `${seats}`) return 2 + shared;
    return Number(chart.seats[spot.against ?? -1] === against);
  };
  return own.sort((one, other) => likeness(other) - likeness(one))[0] ?? chart.spots[0];
}

/**
 * Where a tap on a seat leads: to its answer to the same opening, if it has one.
 * @param {ChartFile} chart
 * @param {ChartSpot} from
 * @param {number} seat
 */
export function spotFor(chart, from, seat) {
  const [own, opening] = [spotsOf(chart, seat), from.key.split("/")[0]];
  return own.find(({ key }) => key === `${opening}/${chart.seats[seat]}`) ?? own[0];
}
