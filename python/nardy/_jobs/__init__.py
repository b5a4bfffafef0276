"""The one path by which every rollout reaches the engine, here or on an executor's workers."""

from nardy._jobs.lineup import Lineup, Outcome
from nardy._jobs.run import Run, Venue, about

__all__ = ["Lineup", "Outcome", "Run", "Venue", "about"]
