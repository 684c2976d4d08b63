"""When a solve should look at its error, measure it in the real game, and give up the merged game.

A look at the merged game's own error costs about two iterations, and a measurement in the real game about
ten. The real error is the merged game's own together with a floor that merging sets. Nothing here
decides whether a target is met: only a measurement does.
"""

from dataclasses import dataclass

_POWER = 1.5  # The two errors combine about as a norm of this order.
_DECAY = 2.2  # Error falls at best as iterations to the minus this,
_UNMERGED_DECAY = 3  # faster just after unmerging,
_HEAD_START_DECAY = 1.5  # and slower after a head start, which has taken the quick gains.
_FIRST_LOOK = 24
_FIRST_MEASUREMENT = 0.3  # Percent of the pot. Floors are usually lower, so none shows before this.


@dataclass
class Pace:
    """Errors are in percent of the pot. `own` is the error in the game that is being solved."""

    target: float
    floor: float = 0
    measured_at: float | None = None  # The own error at the last measurement.

    def expected(self, own: float) -> float:
        return (own**_POWER + self.floor**_POWER) ** (1 / _POWER)

    def learn(self, own: float, real: float) -> None:
        self.floor, self.measured_at = _less(real, own), own

    def should_measure(self, own: float, merged: bool) -> bool:
        return own <= self._goal(merged)

    def stalled(self, own: float) -> bool:
        """Whether the real game is now the quicker way to the target."""
        return _less(self.target, self.floor) < self.target / 4 and own <= self.floor

    def exhausted(self, own: float) -> bool:
        """Whether the merged game has nothing more to give."""
        return self.stalled(own) and own <= self.floor / 8

    def wait(self, own: float, iterations: int, merged: bool, head_start: bool) -> int:
        """Iterations until the next look."""
        if iterations < _FIRST_LOOK:
            return _FIRST_LOOK - iterations
        decay = _UNMERGED_DECAY if not merged else _HEAD_START_DECAY if head_start else _DECAY
        needed = iterations * ((own / self._goal(merged)) ** (1 / decay) - 1)
        return int(max(3, iterations / 30, min(needed + 1, iterations)))

    def _goal(self, merged: bool) -> float:
        """The own error at which to measure."""
        if not merged:
            return self.target
        if self.measured_at is None:
            return max(0.85 * self.target, _FIRST_MEASUREMENT)  # A margin is cheaper than measuring twice.
        return max(0.95 * _less(self.target, self.floor), self.measured_at / 3, 1e-6)


def _less(whole: float, part: float) -> float:
    return max(whole**_POWER - part**_POWER, 0) ** (1 / _POWER)
