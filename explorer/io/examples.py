"""Real clouds, from the data that Plotly ships."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import plotly.data

from explorer.scene.cloud import Cloud
from explorer.scene.rows import Rows

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Example:
    label: str
    about: str
    credit: str
    columns: tuple[str, str]
    load: Callable[[], "pd.DataFrame"]
    """The two columns, followed by any that name or group the rows."""
    name_by: str = ""
    group_by: str = ""

    def cloud(self) -> Cloud:
        table = self.load()
        further = {name: table[name].tolist() for name in table.columns[2:]}
        rows = Rows.of_file([0] * len(table), further, self.name_by, self.group_by)
        points = table.iloc[:, :2].to_numpy(float)
        return Cloud(points, self.columns, f"{self.about} {self.credit}", rows=rows)


def _weekly_losses() -> "pd.DataFrame":
    prices = plotly.data.stocks()
    return (-100 * prices[["AAPL", "MSFT"]].pct_change()).assign(week=prices["date"]).dropna()


EXAMPLES = {
    "tips": Example(
        "Restaurant tips",
        "One waiter's bills and tips.",
        "Data: Bryant and Smith, Practical Data Analysis (1995), via Plotly.",
        ("bill ($)", "tip ($)"),
        lambda: plotly.data.tips()[["total_bill", "tip", "time"]],
        group_by="time",
    ),
    "stocks": Example(
        "Share losses",
        "Weekly losses of two shares in 2018 and 2019.",
        "Data: Plotly's table of closing prices.",
        ("Apple, weekly loss (%)", "Microsoft, weekly loss (%)"),
        _weekly_losses,
        name_by="week",
    ),
    "gapminder": Example(
        "Wealth and health",
        "Income and life expectancy by country in 2007.",
        "Data: Gapminder (gapminder.org), via Plotly.",
        ("GDP per person ($)", "life expectancy (years)"),
        lambda: plotly.data.gapminder(year=2007)[["gdpPercap", "lifeExp", "country", "continent"]],
        name_by="country",
        group_by="continent",
    ),
}
