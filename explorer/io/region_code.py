"""Python that uses a saved region. Users' text enters only through `repr`."""

from explorer.core.calibrated.region import CalibratedRegion

REGION_FILE = "region.json"


def region_code(region: CalibratedRegion) -> str:
    def columns(role: str, default: int) -> str:
        names = [getattr(output, role) for output in region.outputs]
        if all(names):
            return f"new[{names!r}]"
        pairs = (
            f"{place}: " + (f"new[{n!r}]" if n else f"{default}") for place, n in enumerate(names)
        )
        return f"pd.DataFrame({{{', '.join(pairs)}}})"

    given = {"truth": columns("truth", 0)}
    if any(output.prediction for output in region.outputs):
        given["prediction"] = columns("prediction", 0)
    if region.scaled:
        given["scale"] = columns("scale", 1)
    known = [f"{name}={name}" for name in given if name != "truth"]
    lines = [
        "import pandas as pd",
        "import explorer",
        "",
        f"region = explorer.read_region({REGION_FILE!r})",
        'new = pd.read_csv("new.csv")',
        *(f"{name} = {value}" for name, value in given.items()),
        f"low, high = region.intervals({', '.join(known)})",
        f"inside = region.contains({', '.join(['truth', *known])})",
    ]
    return "\n".join([*lines, ""])
