"""What the page would show after the edits in hand, without a run of Streamlit.

A preview tries the edits on a copy of the visit and reruns the page's live part on that. Nothing is
kept: the edits reach the scene through Streamlit when the hand lets go.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.core.checks import InputError, check_integer, quoted
from explorer.core.waiting import listening
from explorer.io.packing import pack_floats
from explorer.ui import inbox, state, work

# Above this many points, all but the points fades until the release.
LIVE_POINTS = 50_000
# While the hand moves, work that takes longer is left out: behind a picture, and where it is all.
_QUICK_SECONDS, _SOLE_SECONDS = 0.025, 0.2


@dataclass(frozen=True)
class Preview:
    """The visit as its page was last shown, and the part of that page which follows the hand."""

    start: state.Visit
    part: Callable[[], None]

    def __call__(self, message: object, moved: Callable[[], bool] | None) -> dict[str, Any] | None:
        """What each slot would show. None while the page must first catch up with the browser.

        With `moved`, the hand is at rest, and slow work goes on until that says otherwise.
        """
        if not isinstance(message, dict):
            raise InputError(f"The browser sent {quoted(message)}, which is no list of edits.")
        if check_integer(message.get("after"), "The last edit", 0, 2**53) > self.start.acknowledged:
            return None
        before = self.start.scene
        trial = replace(self.start.copy(), before_drag=before, slots={})
        answer: dict[str, Any] = {"slots": trial.slots, "unfinished": False}

        def has_time(seconds: float) -> bool:
            fits = not moved() if moved else seconds < self._allowance(trial)
            answer["unfinished"] |= not fits
            return fits

        trial.has_time = has_time
        with state.using(trial):
            if not inbox.receive(message):
                return None
            points = trial.scene.points
            if len(points) > LIVE_POINTS:
                return answer
            # The browser applies the board's edits itself, but cannot draw a new sample.
            if trial.last_action and not np.array_equal(points, before.points):
                answer["points"] = pack_floats(points)
            # The run that follows the release reports any problem.
            with suppress(work.TooSlow, InputError), listening(work.wait_for_rest):
                self.part()
        return answer

    def _allowance(self, trial: state.Visit) -> float:
        has_board = any(slot.startswith("board-") for slot in list(self.start.slots))
        return _QUICK_SECONDS if has_board or trial.slots else _SOLE_SECONDS
