"""Real clouds, from the data that Plotly ships."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import plotly.data

from explorer.scene.cloud import Cloud

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Example:
    label: str
    about: str
    credit: str
    columns: tuple[str, str]
    load: Callable[[], "pd.DataFrame"]

    def cloud(self) -> Cloud:
        return Cloud(self.load().to_numpy(float), self.columns, f"{self.about} {self.credit}")


def _weekly_losses() -> "pd.DataFrame":
    return -100 * plotly.data.stocks()[["AAPL", "MSFT"]].pct_change().dropna()


EXAMPLES = {
    "tips": Example(
        "Restaurant tips",
        "One waiter's bills and tips.",
        "Data: Bryant and Smith, Practical Data Analysis (1995), via Plotly.",
        ("bill ($)", "tip ($)"),
        lambda: plotly.data.tips()[["total_bill", "tip"]],
    ),
    "stocks": Example(
        "Share losses",
        "Weekly losses of two shares in 2018 and 2019.",
        "Data: Plotly's table of closing prices.",
        ("Apple, weekly loss (%)", "Microsoft, weekly loss (%)"),
        _weekly_losses,
    ),
    "gapminder": Example(
        "Wealth and health",
        "Income and life expectancy by country in 2007.",
        "Data: Gapminder (gapminder.org), via Plotly.",
        ("GDP per person ($)", "life expectancy (years)"),
        lambda: plotly.data.gapminder(year=2007)[["gdpPercap", "lifeExp"]],
    ),
}
