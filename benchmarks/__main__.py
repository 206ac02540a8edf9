"""`python -m benchmarks [TOPIC ...]` prints a Markdown table for each topic."""

import importlib
import pkgutil
import sys
from pathlib import Path

from benchmarks.measure import Comparison


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def speed(ratio: float) -> str:
    return f"{ratio:.2f}× the time" if ratio > 0.7 else f"{float(f'{1 / ratio:.3g}'):,g}× faster"


def row(result: Comparison) -> str:
    beside = ratio = target = ""
    if result.baseline is not None:
        beside = f"{result.baseline_name}: {duration(result.baseline)}"
        ratio = speed(result.ours / result.baseline)
        if result.target is not None:
            met = result.ours <= result.target * result.baseline
            target = f"{speed(result.target)}: {'met' if met else '**missed**'}"
    cells = [result.what, duration(result.ours), beside, ratio, target, result.note]
    return f"| {' | '.join(cells)} |"


def main(wanted: list[str]) -> None:
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    modules = {n: importlib.import_module(f"benchmarks.{n}") for n in names if n != "__main__"}
    topics = {name: module for name, module in modules.items() if hasattr(module, "run")}
    if unknown := set(wanted) - set(topics):
        sys.exit(f"No topic {', '.join(sorted(unknown))}. Choose from {', '.join(topics)}.")
    for name in wanted or topics:
        print(f"\n### {name}\n\n{topics[name].__doc__}\n")
        print("| What | Time | Beside | Ratio | Target | Note |\n|---|---|---|---|---|---|")
        for result in topics[name].run():
            print(row(result), flush=True)


main(sys.argv[1:])
