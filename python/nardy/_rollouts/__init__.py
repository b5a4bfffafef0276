"""The one path by which every rollout reaches the engine, here or on an executor's workers."""

from nardy._rollouts.packed_batch import Lineup, Outcome
from nardy._rollouts.run import Run, Venue, about

__all__ = ["Lineup", "Outcome", "Run", "Venue", "about"]
