// What letters sold for. Prices depend on the number of players and on `hidden`, so tables are never pooled.

PART.views.market = (content, parameters) => {
  const chosen =
    chosenTable(parameters) ??
    Math.max(
      0,
      DATA.tables.findIndex((each) => each.survey.pricesByAuction.length),
    );
  const { title, settings, survey } = DATA.tables[chosen];
  const { pricesByLetter, pricesByAuction } = survey;
  const letters = d3.sort(
    Object.entries(pricesByLetter).map(([letter, prices]) => ({ letter, ...prices })),
    (prices) => -prices.mean,
  );
  const auctions = pricesByAuction.map((prices, place) => ({ auction: place + 1, ...prices }));
  const nothing =
    settings.hidden === DATA.rules.rack
      ? "Every letter is dealt concealed here, so nothing is sold."
      : "No games count here.";
  fill(
    content,
    tablePicker(chosen, (table) => address("market", { table })),
    letters.length
      ? element(
          "div.cards",
          fullWidth(priceTiles(title, letters)),
          priceRanges(letters),
          priceCourse(auctions),
        )
      : card(title, nothing),
  );
};

function priceTiles(title, letters) {
  const priced = letters.map((prices) =>
    element("div", tile(prices.letter), element("b", decimal(prices.mean))),
  );
  const sales = plural(
    d3.sum(letters, (prices) => prices.sold),
    "sale",
  );
  return card(
    "What each letter sold for",
    `The mean price over ${sales} in ${title}.`,
    element("div.price-tiles", priced),
  );
}

const PRICE_AXIS = { label: "Price", labelArrow: false, grid: true, zero: true, nice: true, ticks: 5 };

function describePrices(heading, { mean, median, low, high, sold }) {
  return `${heading}\nmean ${decimal(mean)}, median ${median}\nmiddle half ${low} to ${high}\n${plural(sold, "sale")}`;
}

function priceRanges(letters) {
  const at = { x: "letter", y: "mean" };
  return card(
    "How much prices varied",
    "The dot is the mean, and the bar holds the middle half of the sales.",
    chart("Prices by letter", (width) => ({
      height: rem(17),
      marginLeft: rem(2),
      marginRight: 0,
      x: {
        domain: letters.map((prices) => prices.letter),
        type: "band",
        label: null,
        tickSize: 0,
        padding: 0.3,
      },
      y: PRICE_AXIS,
      marks: [
        Plot.barY(letters, {
          x: "letter",
          y1: "low",
          y2: "high",
          fill: ACCENT,
          fillOpacity: 0.3,
          rx: 2,
          // Often half of the sales have one price, and the bar would vanish.
          insetTop: -1.5,
          insetBottom: -1.5,
        }),
        Plot.dot(letters, { ...at, fill: ACCENT, r: Math.min(rem(0.25), width / 110) }),
        tooltip(letters, Plot.pointerX, at, (prices) => describePrices(prices.letter, prices)),
      ],
    })),
  );
}

function priceCourse(auctions) {
  const at = { x: "auction", y: "mean" };
  return card(
    "Prices through a round",
    "The line is the mean, and the band holds the middle half of the sales.",
    chart("Prices by auction", (width) => ({
      height: rem(17),
      marginLeft: rem(2),
      x: {
        label: "Auction",
        labelAnchor: "center",
        labelArrow: false,
        ticks: wholeTicks([1, auctions.length], width),
        tickFormat: "d",
      },
      y: PRICE_AXIS,
      marks: [
        Plot.areaY(auctions, { x: "auction", y1: "low", y2: "high", fill: ACCENT, fillOpacity: 0.2 }),
        Plot.line(auctions, { ...at, stroke: ACCENT, strokeWidth: rem(0.15) }),
        tooltip(auctions, Plot.pointerX, at, (prices) => describePrices(`Auction ${prices.auction}`, prices)),
      ],
    })),
  );
}
