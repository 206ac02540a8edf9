"""What the page would show after the edits in hand, without a run of Streamlit.

A preview tries the edits on a copy of the visit and reruns the page's live part on that. Nothing is
kept: the edits reach the scene through Streamlit when the hand lets go.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.core.checks import InputError, check_integer, quoted
from explorer.io.scenes import pack_points
from explorer.ui import inbox, state, work

# Above this many points, all but the points fades until the release.
LIVE_POINTS = 50_000


@dataclass(frozen=True)
class Preview:
    """The visit as its page was last shown, and the part of that page which follows the hand."""

    start: state.Visit
    part: Callable[[], None]

    def __call__(self, message: object, has_time: Callable[[float], bool]) -> dict[str, Any] | None:
        """What each slot would show. None while the page must first catch up with the browser.

        `has_time` says whether work of so many seconds may go on. If not, the answer is unfinished.
        """
        if not isinstance(message, dict):
            raise InputError(f"The browser sent {quoted(message)}, which is no list of edits.")
        if check_integer(message.get("after"), "The last edit", 0, 2**53) > self.start.acknowledged:
            return None
        before = self.start.scene
        trial = replace(self.start.copy(), before_drag=before, has_time=has_time)
        with state.using(trial):
            if not inbox.receive(message):
                return None
            points = trial.scene.points
            answer: dict[str, Any] = {"slots": trial.slots, "unfinished": False}
            # The browser applies the board's edits itself, but cannot draw a new sample.
            redrawn = trial.last_action and not np.array_equal(points, before.points)
            if redrawn and len(points) <= LIVE_POINTS:
                answer["points"] = pack_points(points)
            try:
                if max(len(points), len(before.points)) <= LIVE_POINTS:
                    self.part()
            except work.TooSlow:
                answer["unfinished"] = True
            except InputError:
                pass  # The run that follows the release reports it.
        return answer
