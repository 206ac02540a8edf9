"""A search's outlook as plain text and as strict JSON."""

import json
import textwrap

from explorer.core.quantity import counted, rough_percent, rounded
from explorer.core.search.gain import RANGE_LEVEL
from explorer.io.names import clean_name
from explorer.scene.front_rows import front_listing, front_rows
from explorer.scene.outlook import Search
from explorer.scene.summary import Summary

_MOST_LISTED = 30


def outlook_text(search: Search) -> str:
    scene, outlook, whole = search.scene, search.outlook, search.whole
    aims = " and ".join(f"{better} {clean_name(title)}" for title, better in search.aims)
    corner = ", ".join(rounded(value, 6) for value in scene.raw(whole.reference))
    basis = f"From the first {outlook.trials:,} trials alone: " if search.partial else ""
    advice = "Give --first N for the random start-up trials, or --random if all were random."
    listing = front_listing(Summary(scene), _MOST_LISTED)
    paragraphs = [
        f"{clean_name(scene.cloud.description)}. Better is {aims}.",
        f"{basis}{outlook} {search.premise if outlook.random else advice}",
        f"The hypervolume from ({corner}) is {rounded(whole.hypervolume, 4)}"
        f"{', in powers of ten' if any(scene.log) else ''}. {growth_words(search)}",
        *scene.cloud.notes.splitlines(),
        listing.caption,
    ]
    rows = (f"  {clean_name(name)}: {', '.join(values[:2])}" for name, *values in listing.cells)
    return "\n".join(["\n\n".join(textwrap.fill(words, 100) for words in paragraphs), *rows])


def growth_words(search: Search) -> str:
    growth, whole = search.whole.growth, search.whole
    half = int(growth.trials.searchsorted(whole.trials // 2, "right")) - 1
    if half < 0 or not growth.hypervolume[half]:
        return ""
    gain = whole.hypervolume / growth.hypervolume[half] - 1
    last = counted(whole.trials - int(growth.trials[half]), "trial")
    return f"The last {last} added {rough_percent(gain) if gain > 0 else 'nothing'} to it."


def outlook_json(search: Search) -> str:
    scene, outlook, whole = search.scene, search.outlook, search.whole
    cloud, growth = scene.cloud, whole.growth
    document = {
        "source": cloud.source,
        "columns": cloud.columns,
        "sense": scene.sense,
        "log": scene.log,
        "trials": whole.trials,
        "trials_used": outlook.trials,
        "order_p_value": outlook.order.p_value if outlook.order else None,
        "withheld": outlook.withheld,
        "chance": outlook.chance,
        "chance_range": outlook.chance_range,
        "confidence": outlook.confidence,
        "reference": scene.raw(whole.reference).tolist(),
        "hypervolume": whole.hypervolume,
        "hypervolume_of_trials_used": outlook.hypervolume,
        "more": outlook.more,
        "gain": outlook.gain,
        "gain_range": outlook.gain_range,
        "gain_range_level": RANGE_LEVEL,
        "growth": {name: values.tolist() for name, values in vars(growth).items()},
        "front": [
            {"name": cloud.rows.name(row), "values": cloud.points[row].tolist()}
            for row in front_rows(Summary(scene)).tolist()
        ],
        "notes": cloud.notes.splitlines(),
    }
    return json.dumps(document, indent=2, allow_nan=False)
